CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,                -- the name without case, spacing or Unicode form
    merged_into INTEGER REFERENCES players   -- another spelling of that player
);
CREATE TABLE games (
    game INTEGER PRIMARY KEY,                -- rises as games are added
    id TEXT NOT NULL UNIQUE,                 -- the `game` column of the rounds frame
    date TEXT,                               -- 2025-12-31
    label TEXT,
    scoring TEXT,                            -- for Scoring.parse, or NULL if the rule is unknown
    rules TEXT NOT NULL DEFAULT '{}',        -- JSON: the other arguments of Rules
    later TEXT NOT NULL DEFAULT '[]',        -- JSON: the hand sizes after the current round
    status TEXT NOT NULL DEFAULT 'playing',  -- playing, finished or abandoned
    deleted INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    changed REAL                             -- Unix time of the last entry, or NULL if imported
);
CREATE INDEX games_by_change ON games (changed);
CREATE INDEX games_by_date ON games (date);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,                   -- clockwise, from 1
    player INTEGER NOT NULL REFERENCES players,
    away INTEGER NOT NULL,                   -- 1 after leaving
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);
CREATE TABLE rounds (
    game INTEGER NOT NULL REFERENCES games,
    round INTEGER NOT NULL,
    completed INTEGER NOT NULL,              -- 0 for the round under way
    cards INTEGER,
    trump TEXT,
    hook INTEGER,
    misdeal INTEGER,                         -- the culprit, in players
    PRIMARY KEY (game, round)
) WITHOUT ROWID;
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games,
    round INTEGER NOT NULL,
    line INTEGER NOT NULL,                   -- seating order within the round, from 1
    player INTEGER NOT NULL,                 -- in players
    position INTEGER,
    dealer INTEGER,
    bid INTEGER,
    tricks INTEGER,
    written_hit INTEGER,                     -- from a sheet that lacks the bid or the tricks
    written_score INTEGER,                   -- from a sheet: it overrides the rule
    PRIMARY KEY (game, round, line)
) WITHOUT ROWID;
CREATE TABLE adjustments (
    game INTEGER NOT NULL REFERENCES games,
    line INTEGER NOT NULL,
    player INTEGER NOT NULL,                 -- in players
    points INTEGER NOT NULL,
    round INTEGER,                           -- NULL until the player completes one
    kind TEXT NOT NULL,                      -- manual, start or misdeal
    note TEXT,
    PRIMARY KEY (game, line)
) WITHOUT ROWID;
CREATE TABLE undo (
    game INTEGER NOT NULL REFERENCES games,
    step INTEGER NOT NULL,
    changes TEXT NOT NULL,                   -- JSON: [table, key, earlier values or null], …
    PRIMARY KEY (game, step)
) WITHOUT ROWID;
CREATE VIEW names (player, person, name) AS  -- whom each spelling stands for, after merges
    WITH RECURSIVE spellings (player, person, name) AS (
        SELECT id, id, name FROM players WHERE merged_into IS NULL
        UNION
        SELECT id, person, spellings.name FROM players JOIN spellings ON merged_into = player
    )
    SELECT * FROM spellings;
CREATE VIEW score_sheet AS                   -- for people who open this file themselves
    SELECT id AS game, date, round, cards, name, bid, tricks, written_score
    FROM entries JOIN rounds USING (game, round) JOIN games USING (game) JOIN names USING (player)
    WHERE completed AND NOT deleted;
