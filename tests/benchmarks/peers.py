"""scikit-learn's filters, replayed with the same corrections as spambadge."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

GROUP_WEIGHT = 5  # Of a group's own messages, against the starter's.

PEERS = {
    "MultinomialNB": (CountVectorizer(), make_pipeline(MultinomialNB())),
    "LinearSVC": (
        CountVectorizer(analyzer="char_wb", ngram_range=(1, 4)),
        make_pipeline(TfidfTransformer(sublinear_tf=True), LinearSVC(random_state=0)),
    ),
}


def corrections(peer, starter, stream, trusted=()):
    """False badges and misses. It refits when its mistakes have grown by an eighth, or by one.

    `trusted` holds the places in the stream of messages that pass without being judged.
    """
    vectorizer, model = PEERS[peer]
    texts, spam = zip(*starter, *stream, strict=True)
    counts, spam = vectorizer.fit_transform(texts), np.array(spam)
    known, mistakes, due = list(range(len(starter))), [], 0
    for row in range(len(starter), len(spam)):
        if len(mistakes) >= due:
            badged = _refit(model, counts, spam, np.array(known), len(starter))
            due = len(mistakes) + max(1, len(mistakes) // 8)
        badged[row] &= row - len(starter) not in trusted
        if badged[row] != spam[row]:
            mistakes.append(bool(spam[row]))
        if not (badged[row] and spam[row]):
            known.append(row)
    return mistakes.count(False), mistakes.count(True)


def _refit(model, counts, spam, known, starter_size):
    """Fit the known rows, on the features that they have, and predict all rows."""
    counts = counts[:, counts[known].getnnz(axis=0) > 0]
    weights = np.where(known < starter_size, 1, GROUP_WEIGHT)
    model.fit(counts[known], spam[known], **{f"{model.steps[-1][0]}__sample_weight": weights})
    return model.predict(counts)
