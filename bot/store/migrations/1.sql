-- Database format 1. A released migration never changes, so later ones rename much of this.

CREATE TABLE groups (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    supergroup INTEGER NOT NULL,
    language TEXT NOT NULL,
    former_id INTEGER,
    left_at REAL,
    threshold TEXT NOT NULL DEFAULT 'normal',
    announce TEXT NOT NULL DEFAULT 'group',
    badge_hours TEXT NOT NULL DEFAULT '24',
    when_sure TEXT NOT NULL DEFAULT 'nothing',
    last_seen REAL,
    newcomer_messages INTEGER NOT NULL DEFAULT 0,
    newcomer_spam INTEGER NOT NULL DEFAULT 0,
    regular_messages INTEGER NOT NULL DEFAULT 0,
    regular_spam INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX groups_former ON groups (former_id) WHERE former_id IS NOT NULL;

CREATE TABLE admins (
    chat_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    owner INTEGER NOT NULL,
    can_delete INTEGER NOT NULL,
    can_restrict INTEGER NOT NULL,
    PRIMARY KEY (chat_id, id)
) WITHOUT ROWID;
CREATE INDEX admins_user ON admins (id);

CREATE TABLE subscribers (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

CREATE TABLE members (
    chat_id INTEGER NOT NULL,
    sender_id INTEGER NOT NULL,
    messages INTEGER NOT NULL DEFAULT 0,
    days INTEGER NOT NULL DEFAULT 0,
    last_day INTEGER NOT NULL DEFAULT 0,
    last_day_messages INTEGER NOT NULL DEFAULT 0,
    vouched_by TEXT,
    trusted_as TEXT,
    PRIMARY KEY (chat_id, sender_id)
) WITHOUT ROWID;

CREATE TABLE days (
    chat_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    checked INTEGER NOT NULL,
    badged INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    rejected INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    PRIMARY KEY (chat_id, day)
) WITHOUT ROWID;

CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    message_id INTEGER,
    album TEXT,
    thread_id INTEGER,
    sender_id INTEGER NOT NULL,
    sender_name TEXT NOT NULL,
    sent_at REAL NOT NULL,
    seen_at REAL NOT NULL,
    text TEXT NOT NULL,
    media TEXT NOT NULL,
    signals TEXT NOT NULL,
    digest INTEGER NOT NULL,
    probability REAL NOT NULL,
    checked INTEGER NOT NULL,
    regular INTEGER NOT NULL,
    ripe_at REAL,
    erase_at REAL,
    badged INTEGER NOT NULL DEFAULT 0,
    announced_at REAL,
    flag TEXT NOT NULL DEFAULT '',
    outcome TEXT NOT NULL DEFAULT '',
    gone INTEGER NOT NULL DEFAULT 0,
    penalty TEXT NOT NULL DEFAULT '',
    observation INTEGER,
    wave INTEGER,
    wave_size INTEGER NOT NULL DEFAULT 0,
    edited_text TEXT,
    edited_digest INTEGER
);
CREATE UNIQUE INDEX items_message ON items (chat_id, message_id);
CREATE INDEX items_sender ON items (chat_id, sender_id);
CREATE INDEX items_digest ON items (chat_id, digest) WHERE digest != 0;
CREATE INDEX items_album ON items (chat_id, album) WHERE album IS NOT NULL;
CREATE INDEX items_flagged ON items (chat_id) WHERE flag != '';
CREATE INDEX items_announced ON items (chat_id, announced_at) WHERE announced_at IS NOT NULL;
CREATE INDEX items_ripe ON items (ripe_at) WHERE ripe_at IS NOT NULL;
CREATE INDEX items_erase ON items (erase_at) WHERE erase_at IS NOT NULL;

CREATE TABLE parts (
    chat_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, message_id)
) WITHOUT ROWID;
CREATE INDEX parts_item ON parts (item_id);

CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    admin_id INTEGER NOT NULL,
    admin_name TEXT NOT NULL,
    spam INTEGER NOT NULL,
    label_id INTEGER NOT NULL,
    at REAL NOT NULL,
    effects TEXT NOT NULL
);
CREATE INDEX rulings_admin ON rulings (chat_id, admin_id);
CREATE INDEX rulings_item ON rulings (item_id);

CREATE TABLE throttles (
    chat_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    until REAL NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (chat_id, key)
) WITHOUT ROWID;

CREATE TABLE inbox (update_id INTEGER PRIMARY KEY, received_at REAL NOT NULL, body TEXT NOT NULL);
CREATE TABLE seen_updates (update_id INTEGER PRIMARY KEY, at REAL NOT NULL);

CREATE TABLE sends (chat_id INTEGER NOT NULL, at REAL NOT NULL);

CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    message_id INTEGER,
    buttons TEXT NOT NULL,
    lifetime REAL NOT NULL,
    stays INTEGER NOT NULL,
    remove_at REAL NOT NULL
);
CREATE INDEX notices_key ON notices (chat_id, key);
CREATE INDEX notices_remove ON notices (remove_at);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    lane TEXT NOT NULL,
    method TEXT NOT NULL,
    params TEXT NOT NULL,
    notice_id INTEGER,
    urgent INTEGER NOT NULL,
    due_at REAL NOT NULL,
    stale_at REAL NOT NULL
);
CREATE INDEX outbox_lane ON outbox (chat_id, lane);
CREATE INDEX outbox_notice ON outbox (notice_id) WHERE notice_id IS NOT NULL;
