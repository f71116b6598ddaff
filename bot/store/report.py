"""Gathers a group's statistics, for /report and for the command line."""

from typing import NamedTuple

from bot.base.clock import day_of
from bot.store import Store
from bot.store.stats import Stats, total
from model import Tally


class Report(NamedTuple):
    at: float
    last_seen: float | None
    today: Stats
    week: Stats
    month: Stats
    total: Stats
    days: list[Stats]  # the last 30, or those since the bot joined; oldest first
    labels: Tally


def gather(store: Store, chat_id: int, now: float) -> Report:
    today, by_day, group = day_of(now), store.stats.by_day(chat_id), store.groups.get(chat_id)
    days = [by_day.get(day, Stats()) for day in range(today - 29, today + 1)]
    joined = min([*by_day, day_of(group.added_at) if group and group.added_at else today])
    return Report(
        at=now,
        last_seen=group.last_seen if group else None,
        today=days[-1],
        week=total(days[-7:]),
        month=total(days),
        total=total(list(by_day.values())),
        days=days[-1 - max(today - joined, 0) :],
        labels=store.filter.tally(chat_id),
    )
