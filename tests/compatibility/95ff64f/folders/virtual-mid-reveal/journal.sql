PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE events (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-29T01:58:56+00:00','Started','{"game": "cup-dice", "rules": {"wild": "ones", "spot-on": "off", "start": "2", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2, "3": 2}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo", "3": "Bot 3"}, "virtual": true, "follows": null}');
INSERT INTO "events" VALUES(1,2,'2026-12-29T01:58:58+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,3,'2026-12-29T01:58:58+00:00','Claimed','{"seat": 1, "claim": "one one", "next_turn": 2}');
INSERT INTO "events" VALUES(1,4,'2026-12-29T01:58:58+00:00','Claimed','{"seat": 2, "claim": "one two", "next_turn": 3}');
INSERT INTO "events" VALUES(1,5,'2026-12-29T01:58:59+00:00','Claimed','{"seat": 3, "claim": "one six", "next_turn": 1}');
INSERT INTO "events" VALUES(1,6,'2026-12-29T01:58:59+00:00','Called','{"seat": 1, "call": "challenge", "reveals": true}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('house rules','{"cup-dice": {"wild": "ones", "spot-on": "off", "start": "2", "challenger": "next", "play": "keyed", "timer": "off"}}');
INSERT INTO "notes" VALUES('virtual seats','{"1": {"control": "phone", "name": "Ann", "key": "8e8ce7774633900297162398dca4e01df9c386d9ea1fcc7474bf748b5375ce39", "box": null}, "2": {"control": "phone", "name": "Bo", "key": "a0d89387b7993b6aaf94edef99226a4847ead996d0b4f51ded35a5aed75c963a", "box": null}, "3": {"control": "bot", "name": "", "key": "", "box": null}}');
INSERT INTO "notes" VALUES('hands','{"secret": 302934307671667531413257853548643485645, "shuffled at": 1, "kept": {}}');
COMMIT;
PRAGMA user_version = 3;
