-- Pictures, senders' profiles, and the operator's block list.

ALTER TABLE messages ADD COLUMN pictures TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN profile TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN about_profile INTEGER NOT NULL DEFAULT 0;

CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL,
    stored_id INTEGER NOT NULL,
    unique_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    file_id TEXT NOT NULL,
    image_id TEXT NOT NULL,
    hash BLOB,
    known_as TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL DEFAULT '',
    side INTEGER NOT NULL DEFAULT 0,
    UNIQUE (stored_id, unique_id)
);
CREATE INDEX pictures_file ON pictures (unique_id);
CREATE INDEX pictures_hashed ON pictures (chat_id, known_as) WHERE known_as != '';

CREATE TABLE block_list (source TEXT NOT NULL, at REAL NOT NULL, ids BLOB NOT NULL);
