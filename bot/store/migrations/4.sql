-- Teams, labels that wait to be confirmed, and counts of removals and bans.

ALTER TABLE groups ADD COLUMN team_id INTEGER;
CREATE INDEX groups_team ON groups (team_id) WHERE team_id IS NOT NULL;

ALTER TABLE label_records ADD COLUMN provisional INTEGER NOT NULL DEFAULT 0;
ALTER TABLE restrictions ADD COLUMN by_id INTEGER;
ALTER TABLE subscribers ADD COLUMN language TEXT NOT NULL DEFAULT '';

ALTER TABLE messages ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_stats ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_stats ADD COLUMN unreviewed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE daily_stats ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;

ALTER TABLE bot_messages ADD COLUMN language TEXT NOT NULL DEFAULT '';
CREATE INDEX bot_messages_cards ON bot_messages (group_id) WHERE group_id AND subject_id;
