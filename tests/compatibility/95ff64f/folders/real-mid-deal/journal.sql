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
INSERT INTO "events" VALUES(1,1,'2026-12-29T01:58:48+00:00','Started','{"game": "liars-poker", "rules": {"start": "2", "decks": "1", "match": "exact", "wild": "deuces", "flush": "off", "hands": "shrink", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2, "3": 2, "4": 2}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo", "3": "Cy", "4": "Di"}, "virtual": false, "follows": null}');
INSERT INTO "events" VALUES(1,2,'2026-12-29T01:58:48+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,3,'2026-12-29T01:58:48+00:00','Claimed','{"seat": 1, "claim": "pair of kings", "next_turn": 2}');
INSERT INTO "events" VALUES(1,4,'2026-12-29T01:58:48+00:00','Called','{"seat": 2, "call": "challenge", "reveals": true}');
INSERT INTO "events" VALUES(1,5,'2026-12-29T01:58:48+00:00','Ruled','{"claim": "pair of kings", "holds": false, "reason": "One king, no deuce. One short. Rule: exact.", "proof": [0], "faces": ["KS", "4H", "9D", "9C", "3H", "7S", "JD", "5C"], "read": ["KS", "4H", "9D", "9C", "3H", "7S", "JD", "5C"], "doubtful": [], "by": null, "losers": [1], "counts": {"1": 1, "2": 2, "3": 2, "4": 2}, "opener": 1, "winner": null, "evidence": null, "chance": 0.3477527126033411}');
INSERT INTO "events" VALUES(1,6,'2026-12-29T01:58:48+00:00','DealBegun','{"dealer": 2, "opener": 1}');
INSERT INTO "events" VALUES(1,7,'2026-12-29T01:58:48+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,8,'2026-12-29T01:58:48+00:00','Changed','{"by": 4, "seat": 4, "change": "leave", "counts": {"1": 1, "2": 2, "3": 2, "4": 0}, "away": {}, "dealer": 2, "opener": 1, "winner": null, "redeal": true}');
INSERT INTO "events" VALUES(1,9,'2026-12-29T01:58:48+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,10,'2026-12-29T01:58:48+00:00','Claimed','{"seat": 1, "claim": "a nine", "next_turn": 2}');
INSERT INTO "events" VALUES(1,11,'2026-12-29T01:58:48+00:00','Noted','{"seat": 2, "words": "freed seat 2: take it on spare buttons or a phone"}');
INSERT INTO "events" VALUES(1,12,'2026-12-29T01:58:48+00:00','Noted','{"seat": 2, "words": "plays on from the buttons of seat 6"}');
INSERT INTO "events" VALUES(1,13,'2026-12-29T01:58:48+00:00','Claimed','{"seat": 2, "claim": "pair of fives", "next_turn": 3}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('hands','{"secret": 63637503457517261011680414269103353631, "shuffled at": 8, "kept": {}}');
INSERT INTO "notes" VALUES('seats','{"2": {"control": "buttons", "name": "Bo", "key": "", "box": 6}}');
INSERT INTO "notes" VALUES('vacated seats','{"4": true}');
COMMIT;
PRAGMA user_version = 3;
