"""What a message is stored with when it is learned, alone or as one of many."""

from collections.abc import Sequence
from typing import Any

from model.scoring.arithmetic import THRESHOLD, training_weight
from model.scoring.counts import HAM, OBSERVED, SPAM, CountTable
from model.scoring.evidence import Evidence, weigh_each
from model.scoring.familiarity import novelty
from model.scoring.verdict import judge
from model.text.clues import FINGERPRINT, Analysis, without_pairs
from model.text.small_talk import is_bare_greeting
from model.types import Example

Columns = dict[str, Any]

# Clues, which about 200,000 labels have. Most are pairs of words that never come again, so past
# this a batch adds no new pair, and a huge import takes neither ever more time nor all the memory.
_FULL = 2_000_000


def label_columns(
    analysis: Analysis, spam: bool, score: float, probability: float, *, harmless: bool = False
) -> Columns:
    kind = SPAM if spam else HAM
    return {
        "kind": kind,
        "weight": 0 if harmless else training_weight(score, kind),
        "fingerprint": analysis.fingerprint,
        "everyday": harmless,
        "probability": probability,
    }


def observation_columns(evidence: Evidence) -> Columns:
    weight = training_weight(evidence.score, OBSERVED)
    return {"kind": OBSERVED, "weight": weight, "novelty": novelty(evidence)}


def weigh_batch(
    batch: Sequence[tuple[Example, Analysis]], starter: CountTable, segments: list[CountTable]
) -> tuple[list[tuple[Example, Analysis, Columns]], list[Example]]:
    """The plain labels, ready to store, and the few others, which must be learned one by one."""
    is_full, seen = sum(map(len, segments)) > _FULL, set()
    plain, others = [], []
    evidences = weigh_each([analysis for _, analysis in batch], starter, segments)
    for (example, analysis), evidence in zip(batch, evidences, strict=True):
        content, spam, _, everyday = example
        is_known = analysis.fingerprint in seen or any(evidence.learned[FINGERPRINT].tolist())
        seen.add(analysis.fingerprint)
        if is_known or everyday or content.pictures or (spam and is_bare_greeting(content)):
            others.append(example)
            continue
        probability = judge(evidence, None, 0, THRESHOLD).probability
        columns = label_columns(analysis, spam, evidence.score, probability)
        if is_full:
            analysis = without_pairs(analysis, analysis.ids[~evidence.learned.any(axis=1)])
        plain.append((example, analysis, columns))
    return plain, others
