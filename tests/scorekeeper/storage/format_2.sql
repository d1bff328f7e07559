-- A database of format 2. Once that is released, never edit it: every later release must open it.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE games (id INTEGER PRIMARY KEY, started TEXT NOT NULL, rules TEXT NOT NULL, virtual INTEGER NOT NULL, hints TEXT NOT NULL, pending TEXT NOT NULL, demo INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'2026-12-25T14:03:03+00:00','',0,'["always", "always"]','{"queue":[],"disputed":null,"skipped":null,"undone":[],"held":[],"last_id":0}',0,0);
INSERT INTO "games" VALUES(2,'2026-12-25T14:03:03+00:00','',0,'["always"]','{"queue":[],"disputed":null,"skipped":null,"undone":[],"held":[],"last_id":0}',0,1);
INSERT INTO "games" VALUES(3,'2026-12-25T14:03:03+00:00','joker',0,'["always", "off"]','{"queue":[{"id":2,"throw":{"faces":[5,5,1,2,4],"source":"camera","kept":[5,5],"doubts":["weak"],"runners_up":[],"picture":3},"rival":null,"next_turn":false,"landing":null}],"disputed":null,"skipped":null,"undone":[],"held":[],"last_id":2}',1,0);
CREATE TABLE in_play (id INTEGER PRIMARY KEY CHECK (id = 1), game INTEGER NOT NULL, version INTEGER NOT NULL);
INSERT INTO "in_play" VALUES(1,3,11);
CREATE TABLE logs (game INTEGER PRIMARY KEY REFERENCES games, moves TEXT NOT NULL);
INSERT INTO "logs" VALUES(1,'[{"type":"start","format":1,"players":[{"id":1,"name":"Ann"}],"rules":[],"first":0}]
[{"type":"roll","faces":[5,5,5,2,2],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"fives","points":15,"zeroed":[],"again":false}]
[{"type":"refill","player":1,"box":"fives","to":"full_house","points":34,"swapped":null}]
[{"type":"join","player":2,"name":"Di"}]
[{"type":"finish"}]
[{"type":"respell","seat":0,"name":"Zo\u00eb"}]
');
INSERT INTO "logs" VALUES(2,'[{"type":"start","format":1,"players":[{"id":1,"name":"Bo"}],"rules":[],"first":0}]
');
INSERT INTO "logs" VALUES(3,'[{"type":"start","format":1,"players":[{"id":1,"name":"Cy"},{"id":2,"name":"Robot","computer":"easy"}],"rules":["joker"],"first":0,"seed":2175207542272462}]
[{"type":"roll","faces":[5,5,2,3,6],"kept":null,"source":"camera","runners_up":[null,null,null,null,null]}]
');
CREATE TABLE results (game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL, boxes TEXT NOT NULL, bonus INTEGER NOT NULL, total INTEGER NOT NULL, kismets INTEGER NOT NULL, edited INTEGER NOT NULL, left_early INTEGER NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL, solo INTEGER NOT NULL, early INTEGER, computer TEXT, twin INTEGER, seats INTEGER, started TEXT, house_rules TEXT, checksum INTEGER, given_away REAL, PRIMARY KEY (game, seat)) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,'Zoë','{"full_house": 34}',0,34,0,1,0,1,1,0,1,NULL,0,2,'2026-12-25T14:03:03+00:00','',1831327243,NULL);
INSERT INTO "results" VALUES(1,1,'Di','{}',0,0,0,0,0,1,0,0,1,NULL,0,2,'2026-12-25T14:03:03+00:00','',3922093172,NULL);
INSERT INTO "results" VALUES(2,0,'Bo','{}',0,0,0,0,0,0,0,1,0,NULL,0,1,'2026-12-25T14:03:03+00:00','',2182738678,NULL);
INSERT INTO "results" VALUES(3,0,'Cy','{}',0,0,0,0,0,0,0,0,0,NULL,0,2,'2026-12-25T14:03:03+00:00','joker',3700349499,NULL);
INSERT INTO "results" VALUES(3,1,'Robot','{}',0,0,0,0,0,0,0,0,0,'easy',0,2,'2026-12-25T14:03:03+00:00','joker',4180588729,NULL);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('tray','{"port": "auto", "baud": 9600}');
CREATE TABLE spare_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "spare_settings" VALUES('tray','{"port": "auto", "baud": 9600}');
CREATE INDEX games_by_date ON games (started);
COMMIT;
