"""Draws /report's chart."""

import io
import threading
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.base import Json
from bot.base.clock import DAY

_BLUE, _ORANGE, _RED = "#3b88d8", "#f5a623", "#d0312d"  # the colours of the key's emoji
_FEWEST_DAYS = 7  # in a younger group, days to come fill the width, so that no bar is huge
_COMPACT: Json = {"fontsize": 13, "handlelength": 0.9, "handletextpad": 0.4, "columnspacing": 1}
_DRAWING = threading.Lock()  # matplotlib's fonts are not thread-safe


def draw(
    last_day: int,
    caught: list[int],
    missed: list[int],
    wrong: list[int],
    title: str = "",
    key: Sequence[str] = (),
) -> bytes:
    """A PNG of stacked bars, one for each day up to `last_day`."""
    # Loading matplotlib takes half a second and 40 MB, so that waits until a chart is wanted.
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    days = range(last_day - len(caught) + 1, last_day + 1)
    with _DRAWING:
        figure = Figure(figsize=(5, 3.9), dpi=200, layout="constrained")
        axes = figure.add_subplot()
        bottom = [0] * len(days)
        for heights, colour in ((caught, _BLUE), (missed, _ORANGE), (wrong, _RED)):
            axes.bar(days, heights, bottom=bottom, color=colour, width=0.8)
            bottom = [below + height for below, height in zip(bottom, heights, strict=True)]
        axes.set_title(title, size=16, weight="bold", loc="left")
        figure.legend(key, loc="outside lower center", ncols=3, frameon=False, **_COMPACT)
        axes.set_xlim(days[0] - 0.6, days[0] + max(len(days), _FEWEST_DAYS) - 0.4)
        ticks = days[:: -(7 if len(days) > 12 else 2)]
        axes.set_xticks(ticks, [f"{datetime.fromtimestamp(d * DAY, UTC):%d.%m}" for d in ticks])
        axes.set_ylim(0, max(4, *bottom) * 1.05)
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.tick_params(labelsize=14, length=0, pad=6)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.grid(axis="y", color="#e2e2e2")
        axes.set_axisbelow(True)
        png = io.BytesIO()
        figure.savefig(png, format="png")
    return png.getvalue()
