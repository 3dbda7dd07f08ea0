-- A format 4 journal. Every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE contents (
    format INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    events INTEGER NOT NULL,
    notes TEXT NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "contents" VALUES(4,4,33,'{"players": 3650702182, "house rules": 3952304523, "house rules set at": 2814809069, "hands": 244824888, "presets": 3445478280}',1364921799);
CREATE TABLE events (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-29T03:13:18+00:00','Started','{"game": "liars-poker", "rules": {"start": "2", "decks": "1", "match": "exact", "wild": "deuces", "flush": "off", "hands": "shrink", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2, "3": 2}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo", "3": "Seat 3"}, "virtual": false, "follows": null}',3801806134);
INSERT INTO "events" VALUES(1,2,'2026-12-29T03:13:18+00:00','Dealt','{}',2917155346);
INSERT INTO "events" VALUES(1,3,'2026-12-29T03:13:18+00:00','Claimed','{"seat": 1, "claim": "three kings", "next_turn": 2}',2320703735);
INSERT INTO "events" VALUES(1,4,'2026-12-29T03:13:18+00:00','Called','{"seat": 2, "call": "challenge", "reveals": true, "exact": false}',2531673140);
INSERT INTO "events" VALUES(1,5,'2026-12-29T03:13:18+00:00','Ruled','{"claim": "three kings", "holds": true, "findings": [["RanksFound", {"wilds": 1, "jokers_are_wild": false, "counts": [["K", 2]]}], ["ExactlyThere", {}]], "proof": [0, 1, 2], "faces": ["KS", "KH", "2D", "3C", "9D", "8S"], "read": ["KS", "KH", "2D", "3C", "9D", "8S"], "doubtful": [], "by": null, "losers": [2], "counts": {"1": 2, "2": 1, "3": 2}, "opener": 2, "winner": null, "evidence": {"picture": "00000001-00004-1684fb722a5ee746.jpg", "size": [80, 40], "outlines": [[[0, 5], [8, 5], [8, 20], [0, 20]], [[10, 5], [18, 5], [18, 20], [10, 20]], [[20, 5], [28, 5], [28, 20], [20, 20]], [[30, 5], [38, 5], [38, 20], [30, 20]], [[40, 5], [48, 5], [48, 20], [40, 20]], [[50, 5], [58, 5], [58, 20], [50, 20]]], "set_aside": [[[60, 5], [68, 5], [68, 20], [60, 20]]]}, "chance": 0.03974984429123531}',2826664217);
INSERT INTO "events" VALUES(1,6,'2026-12-29T03:13:18+00:00','Ruled','{"claim": "three kings", "holds": false, "findings": [["RanksFound", {"wilds": 0, "jokers_are_wild": false, "counts": [["K", 2]]}], ["Short", {"by": 1}], ["RuleApplied", {"key": "match", "value": "exact"}], ["CorrectedBy", {"seat": 1}]], "proof": [0, 1], "faces": ["KS", "KH", "4D", "3C", "9D", "8S"], "read": ["KS", "KH", "2D", "3C", "9D", "8S"], "doubtful": [], "by": 1, "losers": [1], "counts": {"1": 1, "2": 2, "3": 2}, "opener": 1, "winner": null, "evidence": {"picture": "00000001-00004-1684fb722a5ee746.jpg", "size": [80, 40], "outlines": [[[0, 5], [8, 5], [8, 20], [0, 20]], [[10, 5], [18, 5], [18, 20], [10, 20]], [[20, 5], [28, 5], [28, 20], [20, 20]], [[30, 5], [38, 5], [38, 20], [30, 20]], [[40, 5], [48, 5], [48, 20], [40, 20]], [[50, 5], [58, 5], [58, 20], [50, 20]]], "set_aside": [[[60, 5], [68, 5], [68, 20], [60, 20]]]}, "chance": 0.03974984429123531}',3216918895);
INSERT INTO "events" VALUES(1,7,'2026-12-29T03:13:18+00:00','Ruled','{"claim": "three kings", "holds": true, "findings": [["OverruledBy", {"seat": 1}]], "proof": [], "faces": ["KS", "KH", "4D", "3C", "9D", "8S"], "read": ["KS", "KH", "2D", "3C", "9D", "8S"], "doubtful": [], "by": 1, "losers": [2], "counts": {"1": 2, "2": 1, "3": 2}, "opener": 2, "winner": null, "evidence": {"picture": "00000001-00004-1684fb722a5ee746.jpg", "size": [80, 40], "outlines": [[[0, 5], [8, 5], [8, 20], [0, 20]], [[10, 5], [18, 5], [18, 20], [10, 20]], [[20, 5], [28, 5], [28, 20], [20, 20]], [[30, 5], [38, 5], [38, 20], [30, 20]], [[40, 5], [48, 5], [48, 20], [40, 20]], [[50, 5], [58, 5], [58, 20], [50, 20]]], "set_aside": [[[60, 5], [68, 5], [68, 20], [60, 20]]]}, "chance": 0.03974984429123531}',1662639855);
INSERT INTO "events" VALUES(1,8,'2026-12-29T03:13:18+00:00','Undone','{"seat": 1, "steps": 1}',4182417762);
INSERT INTO "events" VALUES(1,9,'2026-12-29T03:13:18+00:00','DealBegun','{"dealer": 2, "opener": 1}',1421983319);
INSERT INTO "events" VALUES(1,10,'2026-12-29T03:13:18+00:00','Dealt','{}',2173036199);
INSERT INTO "events" VALUES(1,11,'2026-12-29T03:13:18+00:00','Voided','{"seat": 1}',95315236);
INSERT INTO "events" VALUES(1,12,'2026-12-29T03:13:18+00:00','Paused','{"seat": 1, "paused": true}',3088621605);
INSERT INTO "events" VALUES(1,13,'2026-12-29T03:13:18+00:00','Paused','{"seat": 1, "paused": false}',960910715);
INSERT INTO "events" VALUES(1,14,'2026-12-29T03:13:18+00:00','Changed','{"by": 1, "seat": 3, "change": "sit out", "counts": {"1": 1, "2": 2, "3": 0}, "away": {"3": 2}, "dealer": 2, "opener": 1, "winner": null, "redeal": true, "automatic": false}',3048626447);
INSERT INTO "events" VALUES(1,15,'2026-12-29T03:13:18+00:00','Returned','{"by": 1, "seat": 3, "at_once": true}',3996873625);
INSERT INTO "events" VALUES(1,16,'2026-12-29T03:13:18+00:00','SeatFreed','{"by": 1, "seat": 3}',2383338096);
INSERT INTO "events" VALUES(1,17,'2026-12-29T03:13:18+00:00','SeatTaken','{"seat": 3, "box": 5}',4054736673);
INSERT INTO "events" VALUES(1,18,'2026-12-29T03:13:18+00:00','Changed','{"by": 1, "seat": 2, "change": "count", "counts": {"1": 1, "2": 1, "3": 2}, "away": {}, "dealer": 2, "opener": 1, "winner": null, "redeal": false, "automatic": false}',10216428);
INSERT INTO "events" VALUES(1,19,'2026-12-29T03:13:18+00:00','Changed','{"by": 1, "seat": 3, "change": "leave", "counts": {"1": 1, "2": 1, "3": 0}, "away": {}, "dealer": 2, "opener": 1, "winner": null, "redeal": true, "automatic": false}',3015006182);
INSERT INTO "events" VALUES(1,20,'2026-12-29T03:13:18+00:00','Undone','{"seat": 1, "steps": 7}',3937203638);
INSERT INTO "events" VALUES(1,21,'2026-12-29T03:13:18+00:00','Undone','{"seat": 1, "steps": 2}',3709603424);
INSERT INTO "events" VALUES(1,22,'2026-12-29T03:13:18+00:00','Changed','{"by": 1, "seat": 3, "change": "leave", "counts": {"1": 2, "2": 2, "3": 0}, "away": {}, "dealer": 1, "opener": 1, "winner": null, "redeal": true, "automatic": true}',2314212581);
INSERT INTO "events" VALUES(1,23,'2026-12-29T03:13:18+00:00','Changed','{"by": 1, "seat": 2, "change": "leave", "counts": {"1": 2, "2": 0, "3": 0}, "away": {}, "dealer": 1, "opener": 1, "winner": 1, "redeal": true, "automatic": false}',598242985);
INSERT INTO "events" VALUES(1,24,'2026-12-29T03:13:18+00:00','Closed','{"seat": 1}',4035581151);
INSERT INTO "events" VALUES(2,1,'2026-12-29T03:13:18+00:00','Started','{"game": "liars-poker", "rules": {"start": "2", "decks": "1", "match": "exact", "wild": "deuces", "flush": "off", "hands": "shrink", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2}, "dealer": 2, "wins": {"1": 1, "2": 0}, "names": {"1": "Ann", "2": "Bo"}, "virtual": false, "follows": 1}',2388422472);
INSERT INTO "events" VALUES(2,2,'2026-12-29T03:13:18+00:00','Withdrawn','{"seat": 1}',3874047003);
INSERT INTO "events" VALUES(3,1,'2026-12-29T03:13:18+00:00','Started','{"game": "perudo", "rules": {"start": "2", "challenger": "next", "play": "spoken", "timer": "off"}, "counts": {"1": 2, "2": 2}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo"}, "virtual": false, "follows": null}',1233025887);
INSERT INTO "events" VALUES(3,2,'2026-12-29T03:13:18+00:00','Announced','{"claimant": 1, "claim": "two fours", "seat": 2, "call": "challenge", "exact": false}',3322485202);
INSERT INTO "events" VALUES(3,3,'2026-12-29T03:13:18+00:00','Ruled','{"claim": "two fours", "holds": true, "findings": [["DiceFound", {"face": "4", "naturals": 1, "wilds": 1, "nothing_wild_in": ""}], ["BidMet", {"exactly": false}]], "proof": [0, 1], "faces": ["1", "4", "2", "5"], "read": ["1", "4", "2", "5"], "doubtful": [], "by": null, "losers": [2], "counts": {"1": 2, "2": 1}, "opener": 2, "winner": null, "evidence": null, "chance": 0.4074074074074074}',1197387279);
INSERT INTO "events" VALUES(3,4,'2026-12-29T03:13:18+00:00','Closed','{"seat": 1}',2389739844);
INSERT INTO "events" VALUES(4,1,'2026-12-29T03:13:18+00:00','Started','{"game": "cup-dice", "rules": {"wild": "ones", "spot-on": "off", "start": "2", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2, "3": 2}, "dealer": 1, "wins": {}, "names": {"1": "Ann", "2": "Bo", "3": "Bot 3"}, "virtual": false, "follows": null}',2668615513);
INSERT INTO "events" VALUES(4,2,'2026-12-29T03:13:18+00:00','Dealt','{}',2077770427);
INSERT INTO "events" VALUES(4,3,'2026-12-29T03:13:18+00:00','Claimed','{"seat": 1, "claim": "two fours", "next_turn": 2}',641716225);
CREATE TABLE games (
    game INTEGER PRIMARY KEY,
    events INTEGER NOT NULL,
    cut INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "games" VALUES(1,24,0,2434975818);
INSERT INTO "games" VALUES(2,2,0,2309428551);
INSERT INTO "games" VALUES(3,4,0,2957656133);
INSERT INTO "games" VALUES(4,3,0,119900880);
CREATE TABLE notes (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "notes" VALUES('hands','{"secret": 309014803027832735173413023445210963887, "shuffled at": 1, "kept": {}, "choosing": {}, "handed over": []}',244824888);
INSERT INTO "notes" VALUES('house rules','{"perudo": {"start": "2", "challenger": "next", "play": "keyed", "timer": "off"}}',3952304523);
INSERT INTO "notes" VALUES('house rules set at','{"perudo": 0}',2814809069);
INSERT INTO "notes" VALUES('players','{"seated": {"1": {"control": "phone", "name": "Ann", "key": "ann", "box": null}, "2": {"control": "phone", "name": "Bo", "key": "bo", "box": null}, "3": {"control": "bot", "name": "", "key": "", "box": null}}, "departed": {}}',3650702182);
INSERT INTO "notes" VALUES('presets','{"perudo": {"Short": {"start": "1", "challenger": "next", "play": "keyed", "timer": "off"}}}',3445478280);
COMMIT;
PRAGMA user_version = 4;
