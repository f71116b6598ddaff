"""A group's statistics, for /report and for the command line."""

from dataclasses import dataclass

from bot.base.clock import day_of
from bot.store import Store
from bot.store.stats import Counts
from bot.views import texts
from bot.views.language import Language
from model import Tally

CHART_DAYS = 30
ENOUGH = 10  # with fewer decided messages, one more moves a percentage by ten points


@dataclass(frozen=True)
class Report:
    at: float
    last_seen: float | None
    today: Counts
    week: Counts
    month: Counts
    total: Counts
    days: list[Counts]  # the last CHART_DAYS, oldest first
    labels: Tally


def gather(store: Store, chat_id: int, now: float) -> Report:
    today = day_of(now)
    days = range(today - CHART_DAYS + 1, today + 1)
    by_day = store.figures.by_day(chat_id, days[0])
    group = store.groups.get(chat_id)
    return Report(
        at=now,
        last_seen=group.last_seen if group else None,
        today=store.figures.total(chat_id, today),
        week=store.figures.total(chat_id, today - 6),
        month=store.figures.total(chat_id, today - 29),
        total=store.figures.total(chat_id),
        days=[by_day.get(day, Counts()) for day in days],
        labels=store.filter.tally(chat_id),
    )


def describe(report: Report, language: Language) -> str:
    """The report as HTML. `bot.views.language.plain` turns that into plain text."""
    say = language.say
    periods = (
        (texts.TODAY, report.today),
        (texts.LAST_7_DAYS, report.week),
        (texts.LAST_30_DAYS, report.month),
    )
    totals = say(
        texts.REPORT_TOTALS,
        **_values(report.total),
        spam=report.labels.spam,
        ham=report.labels.ham,
    )
    recent = "\n".join(
        say(texts.REPORT_PERIOD, period=say(name), **_values(counts)) for name, counts in periods
    )
    closing = f"{_accuracy(report.total, language)}\n{_last_seen(report, language)}"
    return f"{totals}\n\n{recent}\n\n{closing}"


def _values(counts: Counts) -> dict[str, int]:
    names = ("checked", "badged", "confirmed", "rejected", "undecided", "missed")
    return {name: getattr(counts, name) for name in names}


def _accuracy(counts: Counts, language: Language) -> str:
    shares = (
        (texts.REPORT_RIGHT, counts.confirmed + counts.rejected),
        (texts.REPORT_CAUGHT, counts.confirmed + counts.missed),
    )
    lines = [
        language.say(text, part=counts.confirmed, whole=n, share=f"{counts.confirmed / n:.0%}")
        for text, n in shares
        if n >= ENOUGH
    ]
    return "\n".join(lines) or language.say(texts.REPORT_TOO_LITTLE)


def _last_seen(report: Report, language: Language) -> str:
    if report.last_seen is None:
        return language.say(texts.SEEN_NEVER)
    return language.say(texts.LAST_SEEN, when=language.ago(report.at - report.last_seen))
