"""A group's statistics in words, for /report and for the command line."""

from bot.base import Json
from bot.base.clock import day_of
from bot.store.report import Report
from bot.store.stats import Stats
from bot.views import texts
from bot.views.language import Language

ENOUGH = 10  # with fewer decided messages, one more moves a percentage by ten points
_SHORT_CHART = 14  # days, while there is nothing older to show


def chart_of(report: Report) -> Json | None:
    """What `bot.views.chart.draw` needs, once there is something to draw."""
    eventful = [bool(day.badged or day.missed) for day in report.days]
    if not any(eventful):
        return None
    days = report.days if any(eventful[:-_SHORT_CHART]) else report.days[-_SHORT_CHART:]
    return {
        "last_day": day_of(report.at),
        "caught": [day.badged - day.rejected for day in days],
        "missed": [day.missed for day in days],
        "wrong": [day.rejected for day in days],
    }


def describe(report: Report, language: Language) -> str:
    say = language.say
    periods = (
        (texts.TODAY, report.today),
        (texts.LAST_7_DAYS, report.week),
        (texts.LAST_30_DAYS, report.month),
    )
    labels = report.labels
    totals = say(texts.REPORT_TOTALS, **_values(report.total), spam=labels.spam, ham=labels.ham)
    recent = "\n".join(
        say(texts.REPORT_PERIOD, period=say(name), **_values(stats)) for name, stats in periods
    )
    closing = f"{_accuracy(report.total, language)}\n{_last_seen(report, language)}"
    return f"{totals}\n\n{recent}\n\n{closing}"


def _values(stats: Stats) -> dict[str, int]:
    return {**stats._asdict(), "undecided": stats.undecided}


def _accuracy(stats: Stats, language: Language) -> str:
    shares = (
        (texts.REPORT_RIGHT, stats.confirmed + stats.rejected),
        (texts.REPORT_CAUGHT, stats.confirmed + stats.missed),
    )
    lines = [
        language.say(text, part=stats.confirmed, whole=n, share=f"{stats.confirmed / n:.0%}")
        for text, n in shares
        if n >= ENOUGH
    ]
    return "\n".join(lines) or language.say(texts.REPORT_TOO_LITTLE)


def _last_seen(report: Report, language: Language) -> str:
    if report.last_seen is None:
        return language.say(texts.SEEN_NEVER)
    return language.say(texts.LAST_SEEN, when=language.ago(report.at - report.last_seen))
