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
INSERT INTO "events" VALUES(1,1,'2026-12-29T01:58:59+00:00','Started','{"game": "perudo", "rules": {"start": "3", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 3, "2": 3, "3": 3}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo", "3": "Bot 3"}, "virtual": true, "follows": null}');
INSERT INTO "events" VALUES(1,2,'2026-12-29T01:59:02+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,3,'2026-12-29T01:59:02+00:00','Claimed','{"seat": 1, "claim": "one two", "next_turn": 2}');
INSERT INTO "events" VALUES(1,4,'2026-12-29T01:59:02+00:00','Called','{"seat": 2, "call": "challenge", "reveals": true}');
INSERT INTO "events" VALUES(1,5,'2026-12-29T01:59:03+00:00','Ruled','{"claim": "one two", "holds": false, "reason": "No two. One short.", "proof": [], "faces": ["3", "5", "5", "4", "3", "3", "3", "5", "5"], "read": ["3", "5", "5", "4", "3", "3", "3", "5", "5"], "doubtful": [], "by": null, "losers": [1], "counts": {"1": 2, "2": 3, "3": 3}, "opener": 1, "winner": null, "evidence": {"picture": "00000001-00004-e0883d21385ce9b3.jpg", "size": [3072, 1728], "outlines": [[[348, 400, 458, 400, 458, 510, 348, 510]], [[447, 407, 560, 407, 560, 520, 447, 520]], [[466, 1121, 573, 1121, 573, 1229, 466, 1229]], [[495, 191, 603, 191, 603, 299, 495, 299]], [[519, 1199, 631, 1199, 631, 1310, 519, 1310]], [[670, 1523, 778, 1523, 778, 1631, 670, 1631]], [[2110, 406, 2221, 406, 2221, 517, 2110, 517]], [[2179, 686, 2287, 686, 2287, 794, 2179, 794]], [[2577, 412, 2691, 412, 2691, 527, 2577, 527]]]}, "chance": 0.9739877051262511}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('house rules','{"perudo": {"start": "3", "challenger": "next", "play": "keyed", "timer": "off"}}');
INSERT INTO "notes" VALUES('virtual seats','{"1": {"control": "phone", "name": "Ann", "key": "f0e201695c6ed5cc529c2958b13d28d11524e8a96fb04a9c3a78127f243a330d", "box": null}, "2": {"control": "phone", "name": "Bo", "key": "0f23f46675fa5aa3e77e243e23e8d2d7986635055a5a15792e8fa1450c0cae24", "box": null}, "3": {"control": "bot", "name": "", "key": "", "box": null}}');
INSERT INTO "notes" VALUES('hands','{"secret": 302934307671667531413257853548643485645, "shuffled at": 1, "kept": {}}');
COMMIT;
PRAGMA user_version = 3;
