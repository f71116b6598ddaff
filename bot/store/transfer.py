"""Copies one group, whole, from another database into this one."""

from pathlib import Path

from bot.store import Store
from bot.store.label_records import Effects, Talk

# Its dealings with Telegram stay behind: the calls owed, the bot's own messages, and their pace.
LEFT_BEHIND = {"jobs", "outbox", "bot_messages", "sends", "throttles"}
# The columns that hold a row's number, by the table that gives it. All move up past those in use.
NUMBERS = {
    "messages": {
        "messages.id",
        "messages.wave",
        "album_parts.stored_id",
        "pictures.stored_id",
        "label_records.stored_id",
    },
    "label_records": {"label_records.id"},
    "model_labels": {"model_labels.id", "label_records.label_id"},
    "model_observations": {"model_observations.id", "messages.observation"},
    "imports": {"imports.id", "import_totals.import_id", "import_rows.import_id"},
}
_NUMBERED_ANEW = {"model_counts.id", "pictures.id"}  # nothing points to these
_SOURCES = {"model_labels.source", "model_observations.source", "members.vouched_by"}  # "import:3"
_HIGHEST = """SELECT coalesce(max(seq), 0) FROM (SELECT * FROM main.sqlite_sequence
              UNION SELECT * FROM source.sqlite_sequence) WHERE name = ?"""


def copy_group(source: Path, store: Store, chat_id: int) -> None:
    """Replace all that the store has of the group. The source must be in today's format.

    The group is in whatever team it was in here, and in none that the source knows.
    """
    db = store.db
    db.execute("ATTACH ? AS source", [str(source)])
    try:
        with store.transaction():
            teams = {group.id: group.team_id for group in store.groups.all("team_id NOT NULL")}
            store.forget(chat_id)
            # Past the source's too, so that no button from before can mean another message.
            shifts = {table: db.execute(_HIGHEST, [table]).fetchone()[0] for table in NUMBERS}
            _copy_tables(store, chat_id, shifts)
            for record in store.label_records.latest(chat_id):
                store.label_records.amend(record, **_shifted(record.effects, shifts)._asdict())
            for group_id, team_id in ({chat_id: None} | teams).items():
                db.execute("UPDATE main.groups SET team_id = ? WHERE id = ?", [team_id, group_id])
    finally:
        db.execute("DETACH source")


def _copy_tables(store: Store, chat_id: int, shifts: dict[str, int]) -> None:
    db, values = store.db, {"chat": chat_id, **shifts}
    its_imports = "id IN (SELECT import_id FROM source.import_totals WHERE chat_id = :chat)"
    wheres = {it.name: "chat_id = :chat" for it in db.tables if "chat_id" in it.columns_dict}
    for name, where in (wheres | {"groups": "id = :chat", "imports": its_imports}).items():
        if name not in LEFT_BEHIND:
            columns = list(db.table(name).columns_dict)
            selected = ", ".join(_value(f"{name}.{column}") for column in columns)
            into = f"INSERT INTO main.{name} ({', '.join(columns)})"
            db.execute(f"{into} SELECT {selected} FROM source.{name} WHERE {where}", values)
    # If the source had yet to bring its stored messages up to date, this database goes over them.
    db.execute(
        "UPDATE main.model_upgrade SET revision = 0 WHERE name IN (SELECT name FROM"
        " source.model_upgrade WHERE last_id NOT NULL OR revision != main.model_upgrade.revision)"
    )


def _value(column: str) -> str:
    if column in _SOURCES:
        moved = f"'import:' || (substr({column}, 8) + :imports)"
        return f"iif({column} LIKE 'import:%', {moved}, {column})"
    shifted = (f"{column} + :{table}" for table, columns in NUMBERS.items() if column in columns)
    return "NULL" if column in _NUMBERED_ANEW else next(shifted, column)


def _shifted(effects: Effects, shifts: dict[str, int]) -> Effects:
    """What a label did in the other groups of a team can no longer be undone from this one."""
    shift, talk_shift = shifts["messages"], shifts["model_observations"]
    return effects._replace(
        talk=[
            Talk(stored_id + shift, learn_at, observation and observation + talk_shift)
            for stored_id, learn_at, observation in effects.talk
        ],
        reflagged=[(stored_id + shift, flag) for stored_id, flag in effects.reflagged],
        deleted=[(stored_id + shift, flag) for stored_id, flag in effects.deleted],
        offered=[stored_id + shift for stored_id in effects.offered],
        banned_for=[stored_id + shift for stored_id in effects.banned_for],
        banned_in=[],
        groups=[],
    )
