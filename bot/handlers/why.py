"""/why: the reasons for a score. The group sees only a button, which checks whoever taps it."""

from bot.context import GroupTurn
from bot.handlers.requests import (
    A_WHILE,
    Answer,
    Command,
    Refusal,
    Tap,
    tapped_item,
    target,
    tell,
)
from bot.moderation import cards, screening
from bot.store.admins import Admin
from bot.views import texts
from bot.views.language import clip, percent, plain
from bot.views.layout import Screen, button, lines, link, paragraphs
from model import Clue, Verdict, logistic

_LONGEST_WORD = 40
_IN_FULL, _IN_A_POP_UP = 6, 4  # clues shown on each side
_SLIGHT = 0.05  # a lighter clue's weight would read 0.0
_POP_UP_LINE = 60  # a pop-up holds 200 characters


def why(turn: GroupTurn, command: Command, admin: Admin) -> None:
    show, word = turn.say(texts.WHY_SHOW), command.argument
    if word and len(word.split()) == 1 and len(word) <= _LONGEST_WORD:
        row = [button(show, "word", turn.chat_id)]
    elif command.post.reply:
        item = target(turn, command)
        details = link(turn.say(texts.WHY_DETAILS), turn.deep_link("why", item.id))
        row = [button(show, "why", turn.chat_id, item.id), details]
    else:
        raise Refusal(turn.say(texts.WHY_NEEDS_TARGET))
    prompt = Screen(turn.say(texts.WHY_PROMPT), [row])
    tell(turn, command.post.thread_id, prompt, A_WHILE, key=f"why:{word[:_LONGEST_WORD]}")


def word_button(turn: GroupTurn, tap: Tap) -> Answer:
    text = tap.notice.key.removeprefix("why:") if tap.notice else ""
    word = turn.store.filter.word(turn.chat_id, text)
    answer = turn.say(
        texts.WHY_WORD,
        word=text,
        spam=word.spam_count,
        spam_total=word.spam_total,
        ham=word.ham_count,
        ham_total=word.ham_total,
        talk=word.spam_count + word.ham_count + word.observed_count,
        talk_total=word.spam_total + word.ham_total + word.observed_total,
    )
    return Answer(answer, alert=True)


def why_button(turn: GroupTurn, tap: Tap) -> Answer:
    item = tapped_item(turn, tap)
    verdict = screening.score(turn, item.content, regular=item.regular)
    now, then = percent(verdict.probability), percent(item.probability)
    score = turn.say(texts.WHY_SCORE, percent=now, prior=percent(logistic(verdict.prior)))
    if not tap.private:
        return Answer(lines(score, _in_brief(turn, verdict)), alert=True)
    head = lines(
        cards.heading(turn),
        cards.quoted(turn, item, 300),
        score,
        turn.say(texts.WHY_THEN, percent=then) if then != now else None,
    )
    return Answer(screen=Screen(paragraphs(head, _in_full(turn, verdict))))


def _name(turn: GroupTurn, clue: Clue) -> str:
    """A word as it is; "[length]", "[kind:poll]" or "[file:.apk]" in the group's language."""
    trait, _, value = clue.name.removesuffix("]").partition(":")
    text = texts.CLUE_NAMES.get(clue.name) or texts.CLUE_NAMES.get(f"{trait}:]")
    return plain(turn.say(text, value=value)) if text else clue.name


def _sides(verdict: Verdict, most: int) -> list[tuple[str, list[Clue]]]:
    sides = (
        (texts.WHY_FOR, [clue for clue in verdict.clues if clue.weight >= _SLIGHT]),
        (texts.WHY_AGAINST, [clue for clue in verdict.clues if clue.weight <= -_SLIGHT]),
    )
    return [(title, clues[:most]) for title, clues in sides if clues]


def _in_brief(turn: GroupTurn, verdict: Verdict) -> str:
    sides = []
    for title, clues in _sides(verdict, _IN_A_POP_UP):
        names = clip(", ".join(_name(turn, clue) for clue in clues), _POP_UP_LINE)
        sides.append(f"{turn.say(title)} {turn.say(texts.AS_IS, text=names)}")
    return lines(*sides) or turn.say(texts.WHY_NO_CLUES)


def _in_full(turn: GroupTurn, verdict: Verdict) -> str:
    sides = _sides(verdict, _IN_FULL)
    if not sides:
        return turn.say(texts.WHY_NO_CLUES)
    rows = [lines(turn.say(title), *(_row(turn, clue) for clue in clues)) for title, clues in sides]
    return paragraphs(*rows, turn.say(texts.WHY_KEY))


def _row(turn: GroupTurn, clue: Clue) -> str:
    return turn.say(
        texts.WHY_CLUE if clue.spam_count or clue.ham_count else texts.WHY_STARTER_CLUE,
        name=clip(_name(turn, clue), _LONGEST_WORD),
        weight=turn.speaker.number(clue.weight, "+.1f"),
        spam=clue.spam_count,
        ham=clue.ham_count,
    )
