-- The backups take the place of this: what the club lacks is taken in, unless a restore overrules it.
DROP TABLE forgone;
-- What names a player or a game on every computer, whatever its name or id is there.
ALTER TABLE players ADD COLUMN uid TEXT;
UPDATE players SET uid = lower(hex(key));
CREATE UNIQUE INDEX players_by_uid ON players (uid);
-- JSON: each name that the player had before, with the Unix time at which they gave it up
ALTER TABLE players ADD COLUMN former TEXT NOT NULL DEFAULT '{}';
-- 1 for a player who is not offered for a new game, or else NULL
ALTER TABLE players ADD COLUMN retired INTEGER;
ALTER TABLE games ADD COLUMN note TEXT;
ALTER TABLE games ADD COLUMN uid TEXT;
UPDATE games SET uid = id;
CREATE UNIQUE INDEX games_by_uid ON games (uid);
CREATE TABLE answers (                       -- to the questions about sheets
    question TEXT NOT NULL PRIMARY KEY,      -- shape, heading, sheet or rule, and a digest of it
    answer TEXT NOT NULL                     -- JSON: true for yes, a layout, or false to ask again
);
CREATE TABLE insignia (                      -- the club's own
    key TEXT NOT NULL PRIMARY KEY,           -- name, color or logo
    value TEXT                               -- the name, #rrggbb, a PNG in base64; NULL if cleared
);
CREATE TABLE versions (                      -- a row for each item that was ever made or changed
    key TEXT NOT NULL,                       -- a uid, two of them, or the id or key of a row
    kind TEXT NOT NULL,                      -- game, competition, name, color, merge, retired,
                                             -- apart, answer or insignia
    vector TEXT NOT NULL,                    -- JSON: when each writer last changed it, in ms
    UNIQUE (key, kind)
);
CREATE TABLE rivals (                        -- other versions of an item, until the user picks
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    vector TEXT NOT NULL,
    contents TEXT NOT NULL,                  -- JSON
    UNIQUE (key, kind, vector)
);
-- The items that a transaction has changed so far. Between transactions it is empty.
CREATE TABLE touched (key TEXT NOT NULL, kind TEXT NOT NULL);
CREATE VIEW pairs (key, player, other) AS    -- `apart`, by uids
    SELECT min(one.uid, two.uid) || ' ' || max(one.uid, two.uid), player, other
    FROM apart JOIN players AS one ON one.id = player JOIN players AS two ON two.id = other;
-- Every change to a game adds or removes an undo step.
CREATE TRIGGER game_added AFTER INSERT ON games BEGIN
    INSERT INTO touched VALUES (new.uid, 'game'); END;
CREATE TRIGGER game_deleted AFTER UPDATE OF deleted ON games WHEN new.deleted != old.deleted BEGIN
    INSERT INTO touched VALUES (new.uid, 'game'); END;
CREATE TRIGGER game_changed AFTER INSERT ON undo BEGIN
    INSERT INTO touched SELECT uid, 'game' FROM games WHERE game = new.game; END;
CREATE TRIGGER game_undone AFTER DELETE ON undo BEGIN
    INSERT INTO touched SELECT uid, 'game' FROM games WHERE game = old.game; END;
CREATE TRIGGER competition_added AFTER INSERT ON competitions BEGIN
    INSERT INTO touched VALUES (new.id, 'competition'); END;
CREATE TRIGGER competition_changed AFTER UPDATE ON competitions WHEN new.plan != old.plan BEGIN
    INSERT INTO touched VALUES (new.id, 'competition'); END;
CREATE TRIGGER player_changed AFTER UPDATE ON players BEGIN
    INSERT INTO touched SELECT new.uid, 'name' WHERE new.name != old.name OR new.former != old.former
    UNION ALL SELECT new.uid, 'color' WHERE new.color IS NOT old.color
    UNION ALL SELECT new.uid, 'retired' WHERE new.retired IS NOT old.retired
    UNION ALL SELECT new.uid, 'merge' WHERE new.merged_into IS NOT old.merged_into; END;
CREATE TRIGGER kept_apart AFTER INSERT ON apart BEGIN
    INSERT INTO touched SELECT key, 'apart' FROM pairs
    WHERE player = new.player AND other = new.other; END;
CREATE TRIGGER answer_given AFTER INSERT ON answers BEGIN
    INSERT INTO touched VALUES (new.question, 'answer'); END;
CREATE TRIGGER answer_changed AFTER UPDATE ON answers WHEN new.answer != old.answer BEGIN
    INSERT INTO touched VALUES (new.question, 'answer'); END;
CREATE TRIGGER insignia_chosen AFTER INSERT ON insignia WHEN new.value IS NOT NULL BEGIN
    INSERT INTO touched VALUES (new.key, 'insignia'); END;
CREATE TRIGGER insignia_changed AFTER UPDATE ON insignia WHEN new.value IS NOT old.value BEGIN
    INSERT INTO touched VALUES (new.key, 'insignia'); END;
-- Two computers may each convert a file that went its own way, so each conversion is a new writer.
INSERT INTO versions
    SELECT key, kind, json_object((SELECT lower(hex(randomblob(6)))), moment) FROM (
        SELECT uid AS key, 'game' AS kind, CAST(ifnull(changed, 0) * 1000 AS INTEGER) AS moment
        FROM games
        UNION ALL SELECT id, 'competition', 0 FROM competitions
        UNION ALL SELECT uid, 'merge', 0 FROM players WHERE merged_into IS NOT NULL
        UNION ALL SELECT uid, 'color', 0 FROM players WHERE color IS NOT NULL
        UNION ALL SELECT key, 'apart', 0 FROM pairs
    );
