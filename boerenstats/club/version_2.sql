-- The undo steps of version 1 hold as they are: a column that a step does not name stays empty.
ALTER TABLE entries ADD COLUMN extra INTEGER;
-- 1 for a player whom an undo step may seat again, and who is therefore never forgotten
ALTER TABLE players ADD COLUMN in_undo INTEGER NOT NULL DEFAULT 0;
-- #rrggbb, or NULL for the colour that goes with the id
ALTER TABLE players ADD COLUMN color TEXT;
CREATE INDEX players_by_merge ON players (merged_into);
CREATE TABLE forgone (                       -- games in the backups that the club need not have
    id TEXT NOT NULL,
    contents TEXT NOT NULL,                  -- which copy: its date, rounds and a checksum
    PRIMARY KEY (id, contents)
) WITHOUT ROWID;
-- No export can hold a blank id.
UPDATE games SET id = lower(hex(randomblob(8))) WHERE trim(id) = '';
CREATE TABLE apart (                         -- names that look alike, and are two people
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, other)
) WITHOUT ROWID;
CREATE TABLE competitions (
    competition INTEGER PRIMARY KEY,         -- rises as they are added
    id TEXT NOT NULL UNIQUE,
    plan TEXT NOT NULL                       -- JSON as in an export, with players' ids for names
);
CREATE TABLE entrants (                      -- the players whom a plan names
    competition TEXT NOT NULL REFERENCES competitions (id),
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (competition, player)
) WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player);
