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
    say, labels = language.say, report.labels
    totals = say(texts.REPORT_TOTALS, **report.total.by_name(), spam=labels.spam, ham=labels.ham)
    names = texts.TODAY, texts.LAST_7_DAYS, texts.LAST_30_DAYS
    recent = "\n".join(
        say(texts.REPORT_PERIOD, period=say(name), **stats.by_name())
        for name, stats in zip(names, (report.today, report.week, report.month), strict=True)
    )
    seen = say(texts.SEEN_NEVER)
    if report.last_seen is not None:
        seen = say(texts.LAST_SEEN, when=language.ago(report.at - report.last_seen))
    return f"{totals}\n\n{recent}\n\n{_accuracy(report.total, language)}\n{seen}"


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
