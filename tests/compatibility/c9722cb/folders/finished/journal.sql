PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE contents (
    format INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    events INTEGER NOT NULL,
    notes TEXT NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "contents" VALUES(4,1,23,'{"players": 1330764635, "hands": 2214851519}',1589501913);
CREATE TABLE events (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-29T14:19:27+00:00','Started','{"game": "perudo", "rules": {"start": "2", "challenger": "next", "play": "keyed", "timer": "off"}, "counts": {"1": 2, "2": 2, "3": 2}, "dealer": 1, "wins": {}, "names": {"1": "Seat 1", "2": "Seat 2", "3": "Seat 3"}, "virtual": false, "follows": null}',589281239);
INSERT INTO "events" VALUES(1,2,'2026-12-29T14:19:27+00:00','Dealt','{}',4079989068);
INSERT INTO "events" VALUES(1,3,'2026-12-29T14:19:27+00:00','Claimed','{"seat": 1, "claim": "two fours", "next_turn": 2}',4091440856);
INSERT INTO "events" VALUES(1,4,'2026-12-29T14:19:28+00:00','Called','{"seat": 3, "call": "calza", "reveals": true, "exact": true}',1377828870);
INSERT INTO "events" VALUES(1,5,'2026-12-29T14:19:28+00:00','Ruled','{"claim": "two fours exactly", "holds": false, "findings": [["DiceFound", {"face": "4", "naturals": 1, "wilds": 0, "nothing_wild_in": ""}], ["Short", {"by": 1}]], "proof": [0], "faces": ["4", "2", "3", "5", "6", "6"], "read": ["4", "2", "3", "5", "6", "6"], "doubtful": [], "by": null, "losers": [3], "counts": {"1": 2, "2": 2, "3": 1}, "opener": 3, "winner": null, "evidence": {"picture": "00000001-00004-7a7b2ff76f69a1a7.jpg", "size": [96, 54], "outlines": [[], [], [], [], [], []], "set_aside": []}, "chance": 0.3292181069958848}',1851059436);
INSERT INTO "events" VALUES(1,6,'2026-12-29T14:19:28+00:00','DealBegun','{"dealer": 3, "opener": 3}',2528264009);
INSERT INTO "events" VALUES(1,7,'2026-12-29T14:19:29+00:00','Dealt','{}',2123221989);
INSERT INTO "events" VALUES(1,8,'2026-12-29T14:19:29+00:00','SeatFreed','{"by": 0, "seat": 3}',3311928043);
INSERT INTO "events" VALUES(1,9,'2026-12-29T14:19:29+00:00','SeatTaken','{"seat": 3, "box": 3}',1567438277);
INSERT INTO "events" VALUES(1,10,'2026-12-29T14:19:29+00:00','Claimed','{"seat": 3, "claim": "one one palifico", "next_turn": 1}',908689844);
INSERT INTO "events" VALUES(1,11,'2026-12-29T14:19:29+00:00','Called','{"seat": 1, "call": "challenge", "reveals": true, "exact": false}',3603378563);
INSERT INTO "events" VALUES(1,12,'2026-12-29T14:19:30+00:00','Ruled','{"claim": "one one palifico", "holds": false, "findings": [["DiceFound", {"face": "1", "naturals": 0, "wilds": 0, "nothing_wild_in": ""}], ["Short", {"by": 1}]], "proof": [], "faces": ["3", "5", "3", "5", "3"], "read": ["3", "5", "3", "5", "3"], "doubtful": [], "by": null, "losers": [3], "counts": {"1": 2, "2": 2, "3": 0}, "opener": 1, "winner": null, "evidence": {"picture": "00000001-00011-629001e295c36150.jpg", "size": [96, 54], "outlines": [[], [], [], [], []], "set_aside": []}, "chance": 0.5981224279835391}',700957848);
INSERT INTO "events" VALUES(1,13,'2026-12-29T14:19:30+00:00','DealBegun','{"dealer": 1, "opener": 1}',1815160184);
INSERT INTO "events" VALUES(1,14,'2026-12-29T14:19:30+00:00','Dealt','{}',2638577240);
INSERT INTO "events" VALUES(1,15,'2026-12-29T14:19:30+00:00','Claimed','{"seat": 1, "claim": "one two", "next_turn": 2}',624408229);
INSERT INTO "events" VALUES(1,16,'2026-12-29T14:19:30+00:00','Called','{"seat": 2, "call": "challenge", "reveals": true, "exact": false}',4077701542);
INSERT INTO "events" VALUES(1,17,'2026-12-29T14:19:31+00:00','Ruled','{"claim": "one two", "holds": false, "findings": [["DiceFound", {"face": "2", "naturals": 0, "wilds": 0, "nothing_wild_in": ""}], ["Short", {"by": 1}]], "proof": [], "faces": ["3", "5", "3", "5"], "read": ["3", "5", "3", "5"], "doubtful": [], "by": null, "losers": [1], "counts": {"1": 1, "2": 2, "3": 0}, "opener": 1, "winner": null, "evidence": {"picture": "00000001-00016-48d76430030e67bd.jpg", "size": [96, 54], "outlines": [[], [], [], []], "set_aside": []}, "chance": 0.8024691358024691}',2752392348);
INSERT INTO "events" VALUES(1,18,'2026-12-29T14:19:31+00:00','DealBegun','{"dealer": 1, "opener": 1}',2931299530);
INSERT INTO "events" VALUES(1,19,'2026-12-29T14:19:31+00:00','Dealt','{}',4004369125);
INSERT INTO "events" VALUES(1,20,'2026-12-29T14:19:31+00:00','Claimed','{"seat": 1, "claim": "one two", "next_turn": 2}',2214640174);
INSERT INTO "events" VALUES(1,21,'2026-12-29T14:19:31+00:00','Called','{"seat": 2, "call": "challenge", "reveals": true, "exact": false}',883527713);
INSERT INTO "events" VALUES(1,22,'2026-12-29T14:19:32+00:00','Ruled','{"claim": "one two", "holds": false, "findings": [["DiceFound", {"face": "2", "naturals": 0, "wilds": 0, "nothing_wild_in": ""}], ["Short", {"by": 1}]], "proof": [], "faces": ["3", "3", "5"], "read": ["3", "3", "5"], "doubtful": [], "by": null, "losers": [1], "counts": {"1": 0, "2": 2, "3": 0}, "opener": 2, "winner": 2, "evidence": {"picture": "00000001-00021-c3be434cf48c8815.jpg", "size": [96, 54], "outlines": [[], [], []], "set_aside": []}, "chance": 0.7037037037037037}',2757567689);
INSERT INTO "events" VALUES(1,23,'2026-12-29T14:19:32+00:00','Closed','{"seat": 0}',911426811);
CREATE TABLE games (
    game INTEGER PRIMARY KEY,
    events INTEGER NOT NULL,
    cut INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "games" VALUES(1,23,0,2490228431);
CREATE TABLE notes (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "notes" VALUES('hands','{"secret": 138935823255123745578407681434755875246, "shuffled at": 1, "kept": {}, "choosing": {}, "handed over": [], "follows hand-over": false}',2214851519);
INSERT INTO "notes" VALUES('players','{"seated": {"1": {"control": "buttons", "name": "", "key": "", "box": null}, "2": {"control": "buttons", "name": "", "key": "", "box": null}, "3": {"control": "buttons", "name": "", "key": "", "box": null}}, "departed": {}}',1330764635);
COMMIT;
PRAGMA user_version = 4;
