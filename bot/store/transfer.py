"""Copies one group, whole, from another database into this one."""

from pathlib import Path

from bot.store import Store
from bot.store.label_records import Effects

# Its dealings with Telegram stay behind: the calls owed, the bot's own messages, and their pace.
_LEFT_BEHIND = {"jobs", "outbox", "bot_messages", "sends", "throttles"}
# The columns that hold a row's number, or point to one. All are moved up past those in use.
_NUMBERS = {"id", "stored_id", "label_id", "observation", "wave", "import_id"}
_SOURCES = {"source", "vouched_by"}  # these may name an import by its number


def copy_group(source: Path, store: Store, chat_id: int) -> None:
    """Replace all that the store has of the group. The source must be in today's format."""
    db = store.db
    db.execute("ATTACH ? AS source", [str(source)])
    try:
        with store.transaction():
            store.forget(chat_id)
            # Past the source's too, so that no button from before can mean another message.
            highest = (
                "SELECT seq FROM main.sqlite_sequence UNION SELECT seq FROM source.sqlite_sequence"
            )
            (shift,) = db.execute(f"SELECT coalesce(max(seq), 0) FROM ({highest})").fetchone()
            _copy_tables(store, chat_id, shift)
            for record in store.label_records.latest(chat_id):
                store.label_records.amend(record, **_shifted(record.effects, shift)._asdict())
            if store.groups.get(chat_id):
                store.groups.update(chat_id, team_id=None)
    finally:
        db.execute("DETACH source")


def _copy_tables(store: Store, chat_id: int, shift: int) -> None:
    db, values = store.db, {"chat": chat_id, "shift": shift}
    its_imports = "id IN (SELECT import_id FROM source.import_totals WHERE chat_id = :chat)"
    wheres = {
        table.name: "chat_id = :chat" for table in db.tables if "chat_id" in table.columns_dict
    }
    for name, where in (wheres | {"groups": "id = :chat", "imports": its_imports}).items():
        if name not in _LEFT_BEHIND:
            columns = list(db.table(name).columns_dict)
            selected = ", ".join(_value(name, column) for column in columns)
            into = f"INSERT INTO main.{name} ({', '.join(columns)})"
            db.execute(f"{into} SELECT {selected} FROM source.{name} WHERE {where}", values)
    # If the source had yet to bring its stored messages up to date, this database goes over them.
    db.execute(
        "UPDATE main.model_upgrade SET revision = 0 WHERE name IN (SELECT name FROM"
        " source.model_upgrade WHERE last_id NOT NULL OR revision != main.model_upgrade.revision)"
    )


def _value(table: str, column: str) -> str:
    if column == "id" and table in ("groups", "admins"):  # these are Telegram's ids
        return column
    if column == "id" and table in ("model_counts", "pictures"):  # nothing points to these
        return "NULL"
    if column in _SOURCES:
        return (
            f"iif({column} LIKE 'import:%', 'import:' || (substr({column}, 8) + :shift), {column})"
        )
    return f"{column} + :shift" if column in _NUMBERS else column


def _shifted(effects: Effects, shift: int) -> Effects:
    """What a label did in the other groups of a team can no longer be undone from this one."""
    return effects._replace(
        talk=[
            it._replace(
                stored_id=it.stored_id + shift,
                observation=it.observation and it.observation + shift,
            )
            for it in effects.talk
        ],
        reflagged=[(stored_id + shift, flag) for stored_id, flag in effects.reflagged],
        deleted=[(stored_id + shift, flag) for stored_id, flag in effects.deleted],
        offered=[stored_id + shift for stored_id in effects.offered],
        banned_for=[stored_id + shift for stored_id in effects.banned_for],
        banned_in=[],
        groups=[],
    )
