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
INSERT INTO "events" VALUES(1,1,'2026-12-29T01:58:55+00:00','Started','{"game": "liar-dice", "rules": {"ones": "low", "play": "keyed", "timer": "off"}, "counts": {"1": 5, "2": 5}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo"}, "virtual": true, "follows": null}');
INSERT INTO "events" VALUES(1,2,'2026-12-29T01:58:55+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,3,'2026-12-29T01:58:55+00:00','Claimed','{"seat": 1, "claim": "6-4-3-2-1", "next_turn": 2}');
INSERT INTO "events" VALUES(1,4,'2026-12-29T01:58:55+00:00','Called','{"seat": 2, "call": "roll", "reveals": false}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('virtual seats','{"1": {"control": "phone", "name": "Ann", "key": "98385a551b57d61a97f857d958c3765a8d6d0652b9b2a897f9fb0572871ffe52", "box": null}, "2": {"control": "phone", "name": "Bo", "key": "35dce91e2f097f1304f6fded077d6e04497b02dc284f6b44bd2754e650cd4afe", "box": null}}');
INSERT INTO "notes" VALUES('house rules','{"liar-dice": {"ones": "low", "play": "keyed", "timer": "off"}}');
INSERT INTO "notes" VALUES('hands','{"secret": 302934307671667531413257853548643485645, "shuffled at": 1, "kept": {"1 [(1, 5), (2, 5)] 2 0": [0, 2, 3]}}');
COMMIT;
PRAGMA user_version = 3;
