PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE contents (
    format INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    events INTEGER NOT NULL,
    notes TEXT NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "contents" VALUES(4,1,3,'{"virtual players": 2421748743, "hands": 1462326929}',2734751993);
CREATE TABLE events (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-29T14:21:34+00:00','Started','{"game": "cup-dice", "rules": {"wild": "ones", "spot-on": "off", "start": "2", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo"}, "virtual": true, "follows": null}',527281717);
INSERT INTO "events" VALUES(1,2,'2026-12-29T14:21:39+00:00','Dealt','{}',4060339435);
INSERT INTO "events" VALUES(1,3,'2026-12-29T14:21:40+00:00','Claimed','{"seat": 1, "claim": "one one", "next_turn": 2}',2685761883);
CREATE TABLE games (
    game INTEGER PRIMARY KEY,
    events INTEGER NOT NULL,
    cut INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "games" VALUES(1,3,0,3485795744);
CREATE TABLE notes (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "notes" VALUES('hands','{"secret": 144890574133573289506533523709972832701, "shuffled at": 1, "kept": {}, "choosing": {}, "handed over": [], "follows hand-over": false}',1462326929);
INSERT INTO "notes" VALUES('virtual players','{"seated": {"1": {"control": "phone", "name": "Ann", "key": "768bf4df6acd53236792efa93c80996b8e632c2d3ee69e3acf418be40ef831c6", "box": null}, "2": {"control": "phone", "name": "Bo", "key": "9c7c04a4fbee6f64c7c24350c79c3b550989d5c017ee7d1ffb3ac8505b361fe9", "box": null}}, "departed": {}}',2421748743);
COMMIT;
PRAGMA user_version = 4;
