"""The filter's tables."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("model")

REVISION = 3
"""Raise it when any text gets other clues, so that stored messages are moved to the new ones."""

# What labels and observations have in common. `clues` and `weight` are what the message added to
# the counts, and `counted` says whether that is in them now.
_MESSAGE = """
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL,
    source TEXT NOT NULL,
    text TEXT NOT NULL,
    extras TEXT NOT NULL,
    kind INTEGER NOT NULL,
    counted INTEGER NOT NULL,
    weight INTEGER NOT NULL,
    clues BLOB NOT NULL"""


@MIGRATIONS()
def create_tables(db: Database) -> None:
    db.executescript(f"""
        CREATE TABLE model_labels ({_MESSAGE},
            fingerprint INTEGER NOT NULL,
            everyday INTEGER NOT NULL,
            probability REAL NOT NULL
        ) STRICT;
        CREATE INDEX model_labels_content ON model_labels (chat_id, fingerprint);
        CREATE INDEX model_labels_tally ON model_labels (chat_id, probability, kind) WHERE counted;
        CREATE INDEX model_labels_source ON model_labels (source);

        CREATE TABLE model_observations ({_MESSAGE}) STRICT;
        CREATE INDEX model_observations_age ON model_observations (at);
        CREATE INDEX model_observations_chat ON model_observations (chat_id, at);
        CREATE INDEX model_observations_source ON model_observations (source);

        CREATE TABLE model_counts (
            id INTEGER PRIMARY KEY,
            chat_id INTEGER NOT NULL,
            tag INTEGER NOT NULL,
            data BLOB NOT NULL
        ) STRICT;
        CREATE INDEX model_counts_chat ON model_counts (chat_id, tag);

        CREATE TABLE model_recipe (recipe TEXT NOT NULL) STRICT;
    """)


@MIGRATIONS()
def upgrade_in_steps(db: Database) -> None:
    """Only note what there is to do: upgrade.py does it while the bot serves.

    `last_id` starts at 0. For a table with no rows it is NULL, which means that nothing is left.
    """
    db.executescript(f"""
        DROP TABLE model_recipe;
        CREATE TABLE model_upgrade (
            name TEXT PRIMARY KEY,
            revision INTEGER NOT NULL,
            last_id INTEGER
        ) STRICT;
        INSERT INTO model_upgrade VALUES
            ('model_labels', {REVISION}, (SELECT 0 FROM model_labels)),
            ('model_observations', {REVISION}, (SELECT 0 FROM model_observations));

        CREATE TABLE model_old_hashes (chat_id INTEGER PRIMARY KEY) STRICT;
        INSERT INTO model_old_hashes SELECT DISTINCT chat_id FROM model_counts;
    """)


@MIGRATIONS()
def add_novelty(db: Database) -> None:
    db.execute("ALTER TABLE model_observations ADD COLUMN novelty INTEGER")
