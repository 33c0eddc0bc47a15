CREATE TABLE maps (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    ways JSON NOT NULL
);

CREATE TABLE notes (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    topic VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    secret VARCHAR NOT NULL,
    author VARCHAR NOT NULL,
    shown_to_all BOOLEAN NOT NULL,
    shown_to JSON NOT NULL,
    done BOOLEAN NOT NULL
);

CREATE TABLE random_tables (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    name JSON NOT NULL,
    results JSON NOT NULL
);

INSERT INTO maps SELECT campaign_id, '', '', '{}' FROM campaigns;

ALTER TABLE campaigns ADD COLUMN deleted_at TIMESTAMP;
ALTER TABLE seats ADD COLUMN is_display BOOLEAN DEFAULT false;
ALTER TABLE hexes ADD COLUMN map VARCHAR DEFAULT '';
ALTER TABLE hexes ADD COLUMN landmark VARCHAR DEFAULT '';
ALTER TABLE parties ADD COLUMN trail JSON DEFAULT '[]';
ALTER TABLE parties ADD COLUMN rations INTEGER;
ALTER TABLE parties ADD COLUMN peril INTEGER DEFAULT 0;

-- A hex seen from afar now shows its terrain alone, and players must keep what they could read.
UPDATE hexes SET sight = 'visited' WHERE sight = 'seen' AND (name <> '' OR notes <> '' OR cards > 0);
