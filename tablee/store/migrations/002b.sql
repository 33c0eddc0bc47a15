ALTER TABLE rolls ADD COLUMN player VARCHAR;
ALTER TABLE rolls ADD COLUMN success BOOLEAN;
ALTER TABLE rolls ADD COLUMN chance_hidden BOOLEAN DEFAULT false;

-- Version 1 kept none of the three. Where its rows leave a doubt, a roll counts for nobody, or stays hidden.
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
