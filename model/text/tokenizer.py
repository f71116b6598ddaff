"""The one place where text is cut up.

A token is a run of text between spaces. It holds terms: handles, links, words, numbers, symbols,
and runs of "unspaced" scripts, such as Chinese and Thai, that put no spaces between words.
"""

import regex

from model.text.normalise import fold, normalise

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_FIRST_UNSPACED = "\u0e00"
_TERM = regex.compile(
    rf"""(?P<handle>(?<![a-z0-9_.+-])[a-z0-9_.+-]{{1,64}}+@[a-z0-9-]{{1,63}}+\.[a-z0-9.-]+
          | @[a-z0-9_]{{3,}})
      | (?P<link>(?:https?://|(?<![a-z0-9_.-]))
            (?:[a-z0-9-]{{1,63}}+\.){{1,6}}[a-z]{{2,12}}(?![a-z0-9_(])(?:(?:/|\?(?=[a-z]))[!-~]*)?)
      | (?P<unspaced>[{_UNSPACED}]+)
      | (?P<word>[[\p{{L}}\p{{M}}\u200c\u200d]--[{_UNSPACED}]]+)
      | (?P<number>\d+)
      | (?P<symbol>[\p{{So}}\p{{Sc}}+%#?!])""",
    regex.VERBOSE | regex.V1,
)
_SITE = regex.compile(r"/|\.(?:com|net|org|info|io|ru|cn|xyz|top|app|site|online|link)$")
PUNCTUATION = ".,:;()\"'«»"
UNSPACED = regex.compile(f"[{_UNSPACED}]+")

# What people would call one word although it has several terms, such as "b2b", "e-mail" or "$5.50".
ALPHANUMERIC = regex.compile(rf"[[\p{{L}}\p{{M}}\d]--[{_UNSPACED}]]+", regex.V1)
_JOINED = rf"{ALPHANUMERIC.pattern}(?:(?:[-'_]|(?<=\d)[.,:](?=\d)){ALPHANUMERIC.pattern})*"
COMPOUND = regex.compile(rf"[\p{{Sc}}#+]?{_JOINED}[\p{{Sc}}%+#]*", regex.V1)

# A word-sized piece of a very long token. Unlike terms, pieces join up into the same text again.
PIECE = regex.compile(
    rf"(?:https?://[!-~]+|[{_UNSPACED}]{{1,3}}|[[\w@]--[{_UNSPACED}]]+(?:\.[a-z]+/[!-~]*)?|\S)"
    r"\p{P}? ?",
    regex.V1,
)


def terms(folded: str) -> list[tuple[str, str]]:
    """The kind and the text of each term in a case-folded text.

    >>> terms("earned:$500")
    [('word', 'earned'), ('symbol', '$'), ('number', '500')]
    """
    if is_one_word(bare := folded.strip(PUNCTUATION)):  # Most tokens are, and need no search.
        return [("word", bare)]
    return [(match.lastgroup or "", match[0]) for match in _TERM.finditer(folded)]


def is_one_word(text: str) -> bool:
    return text.isalpha() and (text.isascii() or max(text) < _FIRST_UNSPACED)


def as_words(address: str) -> str:
    """A link or a handle, changed so that `terms` finds the words that it is spelled with."""
    return address.replace(".", " ").replace("@", " ")


def addresses(text: str) -> list[str]:
    """A text's handles, mailboxes and links. A bare name needs a common ending to be a link.

    >>> addresses("Ask @anna_k, see deals.com or t.me/deals but not report.pdf")
    ['@anna_k', 'deals.com', 't.me/deals']
    """
    found = [term for token in fold(normalise(text).text).split() for term in terms(token)]
    return [t for kind, t in found if kind == "handle" or (kind == "link" and _SITE.search(t))]


def has_address(text: str) -> bool:
    """Whether a text holds a @handle, a mailbox, or a link with a scheme or a path.

    >>> has_address("Anna t.me/deals"), has_address("report.pdf")
    (True, False)
    """
    text = normalise(text).text
    if "@" not in text and "/" not in text:  # Nearly every name is settled here.
        return False
    found = terms(fold(text))  # A link with no slash does not count, as it may be a file's name.
    return "://" in text or any(kind == "handle" or "/" in term for kind, term in found)
