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
INSERT INTO "events" VALUES(1,1,'2026-12-29T01:58:48+00:00','Started','{"game": "liars-poker", "rules": {"start": "3", "decks": "1", "match": "exact", "wild": "deuces", "flush": "off", "hands": "shrink", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 3, "2": 3, "3": 3}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo", "3": "Bot 3"}, "virtual": true, "follows": null}');
INSERT INTO "events" VALUES(1,2,'2026-12-29T01:58:51+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,3,'2026-12-29T01:58:51+00:00','Claimed','{"seat": 1, "claim": "a two", "next_turn": 2}');
INSERT INTO "events" VALUES(1,4,'2026-12-29T01:58:51+00:00','Voided','{"seat": 1}');
INSERT INTO "events" VALUES(1,5,'2026-12-29T01:58:53+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,6,'2026-12-29T01:58:54+00:00','Claimed','{"seat": 1, "claim": "a two", "next_turn": 2}');
INSERT INTO "events" VALUES(1,7,'2026-12-29T01:58:54+00:00','Claimed','{"seat": 2, "claim": "a three", "next_turn": 3}');
INSERT INTO "events" VALUES(1,8,'2026-12-29T01:58:54+00:00','Claimed','{"seat": 3, "claim": "pair of sevens", "next_turn": 1}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('house rules','{"liars-poker": {"start": "3", "decks": "1", "match": "exact", "wild": "deuces", "flush": "off", "hands": "shrink", "challenger": "next", "play": "keyed", "timer": "off"}}');
INSERT INTO "notes" VALUES('virtual seats','{"1": {"control": "phone", "name": "Ann", "key": "62d9a151e8e504331be81e5be797906671a2e954c18aca22df20a3988068e8bc", "box": null}, "2": {"control": "phone", "name": "Bo", "key": "82120e56612d18179b44e7e7c84009aed49b3de9523cb482fe9ec2cc0bbc1064", "box": null}, "3": {"control": "bot", "name": "", "key": "", "box": null}}');
INSERT INTO "notes" VALUES('hands','{"secret": 302934307671667531413257853548643485645, "shuffled at": 1, "kept": {}}');
COMMIT;
PRAGMA user_version = 3;
