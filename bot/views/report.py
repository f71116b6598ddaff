"""A group's statistics in words, for /report and for the command line."""

from bot.base import Json
from bot.base.clock import day_of
from bot.store.report import Report
from bot.store.stats import Stats
from bot.views import texts
from bot.views.language import DEFAULT, Language, language

ENOUGH = 10  # with fewer decided messages, one more moves a percentage by ten points
_KEY = texts.CHART_CAUGHT, texts.CHART_MISSED, texts.CHART_WRONG
_NO_FONT = {"zh"}  # languages that the chart's font cannot write


def chart_of(report: Report, code: str) -> Json | None:
    """What `bot.views.chart.draw` needs, once there is something to draw."""
    days, say = report.days, language(DEFAULT if code in _NO_FONT else code).say
    if not any(day.badged or day.missed for day in days):
        return None
    return {
        "last_day": day_of(report.at),
        "caught": [day.badged - day.rejected for day in days],
        "missed": [day.missed for day in days],
        "wrong": [day.rejected for day in days],
        "title": say(texts.CHART_TITLE),
        "key": list(map(say, _KEY)),
    }


def key_in_words(code: str) -> str:
    """The chart's key for its caption, where the picture cannot have it in that language."""
    say = language(code).say
    names = (f"{colour} {say(name)}" for colour, name in zip("🟦🟧🟥", _KEY, strict=True))
    return f"{say(texts.CHART_TITLE)}: {'  '.join(names)}" if code in _NO_FONT else ""


def describe(report: Report, speaker: Language) -> str:
    say, labels = speaker.say, report.labels
    totals = say(texts.REPORT_TOTALS, **report.total.by_name(), spam=labels.spam, ham=labels.ham)
    names = texts.TODAY, texts.LAST_7_DAYS, texts.LAST_30_DAYS
    recent = "\n".join(
        say(texts.REPORT_PERIOD, period=say(name), **stats.by_name())
        for name, stats in zip(names, (report.today, report.week, report.month), strict=True)
    )
    seen = say(texts.SEEN_NEVER)
    if report.last_seen is not None:
        seen = say(texts.LAST_SEEN, when=speaker.ago(report.at - report.last_seen))
    return f"{totals}\n\n{recent}\n\n{_accuracy(report.total, speaker)}\n{seen}"


def _accuracy(stats: Stats, speaker: Language) -> str:
    caught = stats.confirmed + stats.unreviewed  # nobody needs to confirm a right removal
    shares = (
        (texts.REPORT_RIGHT, stats.confirmed, stats.confirmed + stats.rejected),
        (texts.REPORT_CAUGHT, caught, caught + stats.missed),
    )
    lines = [
        speaker.say(text, part=part, whole=whole, share=f"{part / whole:.0%}")
        for text, part, whole in shares
        if whole >= ENOUGH
    ]
    return "\n".join(lines) or speaker.say(texts.REPORT_TOO_LITTLE)
