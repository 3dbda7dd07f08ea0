-- A journal as format 1 writes it. Every later version must open this, so never edit it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-25T09:01:19+00:00','Started','{"game": "liars-poker", "rules": {"decks": "1", "start": "2"}, "counts": {"1": 2, "2": 2}, "dealer": 1, "wins": {}}');
INSERT INTO "events" VALUES(1,2,'2026-12-25T09:01:19+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,3,'2026-12-25T09:01:19+00:00','Claimed','{"seat": 1, "claim": "a king", "next_turn": 2}');
INSERT INTO "events" VALUES(1,4,'2026-12-25T09:01:19+00:00','Undone','{"seat": 2}');
INSERT INTO "events" VALUES(1,5,'2026-12-25T09:01:19+00:00','Claimed','{"seat": 1, "claim": "pair of kings", "next_turn": 2}');
INSERT INTO "events" VALUES(1,6,'2026-12-25T09:01:19+00:00','Called','{"seat": 2, "call": "challenge", "reveals": true}');
INSERT INTO "events" VALUES(1,7,'2026-12-25T09:01:20+00:00','Ruled','{"claim": "pair of kings", "holds": true, "reason": "Two kings. Exact.", "proof": [0, 1], "faces": ["KS", "KH", "9D", "4C"], "read": ["KS", "KH", "9D", "4C"], "doubtful": [], "by": null, "losers": [2], "counts": {"1": 2, "2": 1}, "opener": 2, "winner": null}');
INSERT INTO "events" VALUES(1,8,'2026-12-25T09:01:21+00:00','Ruled','{"claim": "pair of kings", "holds": false, "reason": "One king, no deuce. One short. Corrected by seat 2.", "proof": [0], "faces": ["KS", "9D", "4C", "QH"], "read": ["KS", "KH", "9D", "4C"], "doubtful": [], "by": 2, "losers": [1], "counts": {"1": 1, "2": 2}, "opener": 1, "winner": null}');
INSERT INTO "events" VALUES(1,9,'2026-12-25T09:01:21+00:00','DealBegun','{"dealer": 2, "opener": 1}');
INSERT INTO "events" VALUES(1,10,'2026-12-25T09:01:21+00:00','Dealt','{}');
INSERT INTO "events" VALUES(1,11,'2026-12-25T09:01:21+00:00','Closed','{"seat": 1}');
INSERT INTO "events" VALUES(2,1,'2026-12-25T09:01:21+00:00','Started','{"game": "liar-dice", "rules": {}, "counts": {"1": 5, "2": 5}, "dealer": 1, "wins": {}}');
INSERT INTO "events" VALUES(2,2,'2026-12-25T09:01:21+00:00','Dealt','{}');
INSERT INTO "events" VALUES(2,3,'2026-12-25T09:01:21+00:00','Claimed','{"seat": 1, "claim": "3-3-6-5-4", "next_turn": 2}');
INSERT INTO "events" VALUES(2,4,'2026-12-25T09:01:21+00:00','Called','{"seat": 2, "call": "roll", "reveals": false}');
COMMIT;
