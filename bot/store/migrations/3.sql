-- Sender clues. They take the place of each group's spam rates for newcomers and for regulars.

ALTER TABLE messages ADD COLUMN sender TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN has_written INTEGER NOT NULL DEFAULT 0;

CREATE TABLE sender_tallies (
    chat_id INTEGER NOT NULL,
    clue TEXT NOT NULL,
    spam INTEGER NOT NULL,
    ham INTEGER NOT NULL,
    PRIMARY KEY (chat_id, clue)
) WITHOUT ROWID;

ALTER TABLE groups DROP COLUMN newcomer_messages;
ALTER TABLE groups DROP COLUMN newcomer_spam;
ALTER TABLE groups DROP COLUMN regular_messages;
ALTER TABLE groups DROP COLUMN regular_spam;
