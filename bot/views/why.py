"""The reasons for a score: in brief for a pop-up, and in full for the private chat."""

from bot.context import GroupContext
from bot.store.message import StoredMessage
from bot.transport.bot_messages import View
from bot.views import cards, texts
from bot.views.language import clip, language, percent, without_markup
from bot.views.layout import button, headed, lines, paragraphs, private_link, say
from model import Clue, Verdict, Word

LONGEST_WORD = 40
_IN_FULL = 6  # clues shown on each side
_SLIGHT = 0.05  # a lighter clue's weight would read 0.0
_POP_UP = 195  # characters: Telegram allows 200, and counts an emoji as two


def prompt(ctx: GroupContext, stored: StoredMessage | None) -> View:
    """All that the group sees: a button that tells admins about a message, or else about a word."""
    row = [button(ctx, texts.WHY_SHOW, "word")]
    if stored:
        details = private_link(ctx, texts.WHY_DETAILS, "why", stored.id)
        row = [button(ctx, texts.WHY_SHOW, "why", stored.id), details]
    return View(say(ctx, texts.WHY_PROMPT), [row])


def of_word(ctx: GroupContext, text: str, word: Word) -> str:
    counts = {"spam": word.spam_count, "ham": word.ham_count}
    totals = {"spam_total": word.spam_total, "ham_total": word.ham_total}
    counts["talk"] = sum(counts.values()) + word.observed_count
    totals["talk_total"] = sum(totals.values()) + word.observed_total
    return say(ctx, texts.WHY_WORD, word=text, **counts, **totals)


def in_brief(ctx: GroupContext, stored: StoredMessage, verdict: Verdict) -> str:
    """As many whole names as a pop-up holds. The side that won gets two thirds of the room."""
    head, sides = _score(ctx, stored, verdict), []
    room = _POP_UP - len(without_markup(head))
    for title, clues in _sides(verdict, _IN_FULL):
        won = (title == texts.WHY_FOR) == verdict.is_spam
        line, limit = f"{without_markup(say(ctx, title))} ", room * (1 + won) // 3 - 1
        for name in (clip(_name(ctx, clue), LONGEST_WORD) for clue in clues):
            line += f"{name}, " if len(line + name) <= limit else ""
        sides.append(say(ctx, texts.AS_IS, text=line.rstrip(", ")))
    return lines(head, *sides or [say(ctx, texts.WHY_NO_CLUES)])


def in_full(ctx: GroupContext, stored: StoredMessage, verdict: Verdict) -> View:
    then = percent(stored.probability)
    changed = say(ctx, texts.WHY_THEN, percent=then) if then != percent(verdict.probability) else ""
    head = headed(ctx, cards.quoted(ctx, stored, 300), _score(ctx, stored, verdict), changed)
    sides = [
        lines(say(ctx, title), *(_line(ctx, clue) for clue in clues))
        for title, clues in _sides(verdict, _IN_FULL)
    ]
    return View(paragraphs(head, *sides, say(ctx, texts.WHY_KEY if sides else texts.WHY_NO_CLUES)))


def _score(ctx: GroupContext, stored: StoredMessage, verdict: Verdict) -> str:
    """The chance, and where the clues are from if that is not the message's own text."""
    where = texts.WHY_IN_PICTURE if verdict.picture is not None else None
    where = texts.WHY_IN_PROFILE if stored.about_profile else where
    score = say(ctx, texts.WHY_SCORE, percent=percent(verdict.probability))
    return lines(score, where and say(ctx, where))


def _sides(verdict: Verdict, most: int) -> list[tuple[str, list[Clue]]]:
    sides = (
        (texts.WHY_FOR, [clue for clue in verdict.clues if clue.weight >= _SLIGHT]),
        (texts.WHY_AGAINST, [clue for clue in verdict.clues if clue.weight <= -_SLIGHT]),
    )
    return [(title, clues[:most]) for title, clues in sides if clues]


def _name(ctx: GroupContext, clue: Clue) -> str:
    """A word as it is; "[length]", "[kind:poll]" or "[file:.apk]" in the group's language."""
    trait, _, value = clue.name.removesuffix("]").partition(":")
    text = texts.CLUE_NAMES.get(clue.name) or texts.CLUE_NAMES.get(f"{trait}:]")
    return without_markup(say(ctx, text, value=value)) if text else clue.name


def _line(ctx: GroupContext, clue: Clue) -> str:
    text = texts.WHY_CLUE if clue.spam_count or clue.ham_count else texts.WHY_STARTER_CLUE
    name = clip(_name(ctx, clue), LONGEST_WORD)
    weight = language(ctx.language).number(clue.weight, "+.1f")
    return say(ctx, text, name=name, weight=weight, spam=clue.spam_count, ham=clue.ham_count)
