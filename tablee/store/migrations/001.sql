CREATE TABLE campaigns (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    system VARCHAR NOT NULL,
    settings JSON NOT NULL,
    bestiary JSON NOT NULL,
    encounters JSON NOT NULL,
    invitation VARCHAR NOT NULL,
    demo BOOLEAN NOT NULL,
    created_at TIMESTAMP NOT NULL
);

CREATE TABLE seats (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    is_gm BOOLEAN NOT NULL,
    removed BOOLEAN NOT NULL,
    link_hash VARCHAR,
    link_lasts BOOLEAN NOT NULL,
    shortcuts JSON NOT NULL
);

CREATE TABLE browsers (
    browser_hash VARCHAR NOT NULL,
    campaign_id VARCHAR NOT NULL,
    seat VARCHAR NOT NULL,
    used_at TIMESTAMP NOT NULL,
    PRIMARY KEY (browser_hash, seat)
);

CREATE TABLE characters (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    sheet JSON NOT NULL,
    items JSON NOT NULL,
    money BIGINT NOT NULL,
    conditions JSON NOT NULL,
    notes VARCHAR NOT NULL,
    player VARCHAR,
    origin VARCHAR NOT NULL,
    excused BOOLEAN NOT NULL,
    hidden BOOLEAN NOT NULL,
    health_shown BOOLEAN NOT NULL,
    defence_hidden BOOLEAN NOT NULL
);

CREATE TABLE parties (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    position VARCHAR,
    stash JSON NOT NULL,
    money BIGINT NOT NULL,
    stores JSON NOT NULL
);

CREATE TABLE fights (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    places JSON NOT NULL,
    marker STRUCT(round INTEGER, active VARCHAR) NOT NULL,
    shown STRUCT(round INTEGER, active VARCHAR) NOT NULL
);

CREATE TABLE hexes (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    terrain VARCHAR NOT NULL,
    sight VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    notes VARCHAR NOT NULL,
    secret VARCHAR NOT NULL,
    cards INTEGER NOT NULL,
    history JSON NOT NULL
);

CREATE TABLE pending (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    seat VARCHAR NOT NULL,
    secret BOOLEAN NOT NULL,
    parent VARCHAR,
    action JSON NOT NULL,
    script JSON NOT NULL,
    asked VARCHAR NOT NULL,
    question JSON,
    facts JSON NOT NULL
);

CREATE TABLE journal (
    campaign_id VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    "at" TIMESTAMP NOT NULL,
    day INTEGER NOT NULL,
    seat VARCHAR NOT NULL,
    command VARCHAR NOT NULL,
    parent VARCHAR,
    facts JSON NOT NULL,
    changes JSON NOT NULL,
    secret BOOLEAN NOT NULL,
    minor BOOLEAN NOT NULL,
    vetoable BOOLEAN NOT NULL,
    has_dice BOOLEAN NOT NULL,
    undoable BOOLEAN NOT NULL,
    undone BOOLEAN NOT NULL
);

CREATE TABLE rolls (
    campaign_id VARCHAR NOT NULL,
    entry VARCHAR NOT NULL,
    "at" TIMESTAMP NOT NULL,
    seat VARCHAR NOT NULL,
    character_id VARCHAR,
    character_name VARCHAR,
    roll VARCHAR NOT NULL,
    faces INTEGER[] NOT NULL,
    value BIGINT NOT NULL,
    events VARCHAR[] NOT NULL,
    chance DOUBLE,
    real_dice BOOLEAN NOT NULL,
    secret BOOLEAN NOT NULL
);
