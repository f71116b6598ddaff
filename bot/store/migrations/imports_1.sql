-- Database format 1 made these tables at the first import.

CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, finished INTEGER);
CREATE TABLE import_totals (
    import_id INTEGER NOT NULL,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL,
    files TEXT NOT NULL,
    spam INTEGER NOT NULL,
    ham INTEGER NOT NULL,
    observed INTEGER NOT NULL
);
CREATE TABLE import_rows (
    chat_id INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    kind TEXT NOT NULL,
    import_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, fingerprint, kind)
) WITHOUT ROWID;
CREATE INDEX import_rows_import ON import_rows (import_id);
