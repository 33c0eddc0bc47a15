-- A picture is cut into many rows, and each repeats its details.
CREATE TABLE pictures (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    size INTEGER NOT NULL,
    player VARCHAR NOT NULL,
    added_at TIMESTAMP NOT NULL,
    part INTEGER NOT NULL,
    content BLOB NOT NULL
);

CREATE TABLE sketches (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    picture VARCHAR,
    tokens JSON,
    zones JSON,
    ping JSON,
    is_over BOOLEAN
);

CREATE TABLE discord_channels (
    campaign_id VARCHAR NOT NULL,
    address VARCHAR NOT NULL,
    language VARCHAR NOT NULL,
    subjects VARCHAR[] NOT NULL,
    refusal VARCHAR NOT NULL,
    utc_offset INTEGER NOT NULL,
    recap_until TIMESTAMP NOT NULL
);

ALTER TABLE characters ADD COLUMN portrait VARCHAR DEFAULT '';
ALTER TABLE seats ADD COLUMN handout JSON;
ALTER TABLE seats ADD COLUMN game_draft JSON;
ALTER TABLE maps ADD COLUMN picture JSON;
ALTER TABLE notes ADD COLUMN markdown BOOLEAN DEFAULT false;
ALTER TABLE notes ADD COLUMN pinned BOOLEAN DEFAULT false;
ALTER TABLE notes ADD COLUMN pictures JSON DEFAULT '[]';
