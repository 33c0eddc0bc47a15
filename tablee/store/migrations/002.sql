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
ALTER TABLE seats ADD COLUMN gm_until INTEGER DEFAULT 0;
ALTER TABLE fights ADD COLUMN rounds_owed INTEGER DEFAULT 0;
ALTER TABLE fights ADD COLUMN departed JSON DEFAULT '{}';
ALTER TABLE hexes ADD COLUMN map VARCHAR DEFAULT '';
ALTER TABLE hexes ADD COLUMN landmark VARCHAR DEFAULT '';
ALTER TABLE parties ADD COLUMN trail JSON DEFAULT '[]';
ALTER TABLE parties ADD COLUMN rations INTEGER;
ALTER TABLE parties ADD COLUMN peril INTEGER DEFAULT 0;
ALTER TABLE rolls ADD COLUMN player VARCHAR;
ALTER TABLE rolls ADD COLUMN success BOOLEAN;
ALTER TABLE rolls ADD COLUMN chance_hidden BOOLEAN DEFAULT false;

-- A hex seen from afar now shows its terrain alone, and players must keep what they could read.
UPDATE hexes SET sight = 'visited' WHERE sight = 'seen' AND (name <> '' OR notes <> '' OR cards > 0);

-- Version 1 kept neither who rolled nor the verdict.
-- Where its rows leave a doubt, a roll counts for nobody, or stays hidden.
CREATE TEMPORARY TABLE veiled AS
SELECT DISTINCT id FROM (SELECT id, unnest(facts ->> '$[*].check.hidden[*]') AS parameter FROM journal)
WHERE parameter NOT IN ('hp', 'wound_hp', 'felled_by', 'to_drop');

UPDATE rolls SET
    player = CASE WHEN character_id IS NULL THEN seat ELSE coalesce(
        (SELECT any_value(player) FROM characters WHERE id = character_id),
        (SELECT any_value(id) FROM seats WHERE is_gm AND seats.campaign_id = rolls.campaign_id)
    ) END,
    success = CASE
        WHEN chance IS NOT NULL AND roll NOT IN ('oltree.danger', 'soulstack.stint')
            AND (character_id IS NOT NULL OR roll = 'dice.expression')
        THEN list_contains(events, 'success')
    END,
    chance_hidden = entry IN (FROM veiled);

DROP TABLE veiled;
