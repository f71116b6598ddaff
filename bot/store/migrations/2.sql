-- Database format 2. No statement reads the messages, so a large database opens at once.

ALTER TABLE days RENAME TO daily_stats;

ALTER TABLE items RENAME TO messages;
ALTER TABLE messages RENAME COLUMN digest TO fingerprint;
ALTER TABLE messages RENAME COLUMN edited_digest TO edited_fingerprint;
ALTER TABLE messages RENAME COLUMN ripe_at TO learn_at;
ALTER TABLE messages RENAME COLUMN gone TO deleted;
ALTER TABLE messages RENAME COLUMN outcome TO decision;
ALTER TABLE messages ADD COLUMN stems BLOB;

ALTER TABLE parts RENAME TO album_parts;
ALTER TABLE album_parts RENAME COLUMN item_id TO stored_id;

ALTER TABLE rulings RENAME TO label_records;
ALTER TABLE label_records RENAME COLUMN item_id TO stored_id;
UPDATE label_records SET effects = replace(replace(replace(replace(effects,
    ', "outcome": "', ', "decision": "'),
    ', "credits": [', ', "talk": ['),
    ', "swept": [', ', "reflagged": ['),
    ', "settled": [', ', "deleted": [');

ALTER TABLE groups ADD COLUMN added_by INTEGER;
ALTER TABLE groups ADD COLUMN added_at REAL NOT NULL DEFAULT 0;
ALTER TABLE groups ADD COLUMN was_admin INTEGER NOT NULL DEFAULT 0;
UPDATE groups SET added_by = (SELECT id FROM admins WHERE chat_id = groups.id AND owner);

-- A key was "PURPOSE", "PURPOSE:ID", "why:WORD" or "private:GROUP:ID". A cast reads the number
-- that a text starts with.
ALTER TABLE notices RENAME TO bot_messages;
ALTER TABLE bot_messages RENAME COLUMN key TO purpose;
ALTER TABLE bot_messages ADD COLUMN subject_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bot_messages ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bot_messages ADD COLUMN word TEXT NOT NULL DEFAULT '';
UPDATE bot_messages SET word = substr(purpose, instr(purpose, ':') + 1),
    purpose = substr(purpose, 1, instr(purpose, ':') - 1) WHERE instr(purpose, ':');
UPDATE bot_messages SET group_id = CAST(word AS INTEGER), word = substr(word, instr(word, ':') + 1)
    WHERE purpose = 'private';
UPDATE bot_messages SET subject_id = CAST(word AS INTEGER), word = '' WHERE purpose != 'why';
UPDATE bot_messages SET purpose = 'confirmation' WHERE purpose = 'ruling';
DROP INDEX notices_key;
CREATE INDEX bot_messages_subject ON bot_messages (chat_id, purpose, subject_id);
CREATE INDEX bot_messages_message ON bot_messages (chat_id, message_id);

ALTER TABLE outbox RENAME COLUMN notice_id TO bot_message_id;
DROP INDEX outbox_lane;
CREATE INDEX outbox_lane ON outbox (chat_id, lane, urgent DESC);
CREATE INDEX outbox_stale ON outbox (stale_at);

CREATE TABLE restrictions (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    banned INTEGER NOT NULL,
    until REAL NOT NULL,
    permissions TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject NOT NULL,
    chat_id INTEGER NOT NULL,
    event TEXT NOT NULL,
    data TEXT NOT NULL,
    patient INTEGER NOT NULL
);

-- Format 1 made these only at the first import.
CREATE TABLE IF NOT EXISTS imports (id INTEGER PRIMARY KEY AUTOINCREMENT, finished INTEGER);
CREATE TABLE IF NOT EXISTS import_totals (
    import_id INTEGER NOT NULL,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL,
    files TEXT NOT NULL,
    spam INTEGER NOT NULL,
    ham INTEGER NOT NULL,
    observed INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS import_rows (
    chat_id INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    kind TEXT NOT NULL,
    import_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, fingerprint, kind)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS import_rows_import ON import_rows (import_id);
ALTER TABLE import_rows ADD COLUMN regular_id INTEGER;
