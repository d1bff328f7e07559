-- A database as the first release wrote it. Never edit it: every later release must open it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (id INTEGER PRIMARY KEY, started TEXT NOT NULL, rules TEXT NOT NULL, virtual INTEGER NOT NULL, hints TEXT NOT NULL, pending TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'2026-12-25T03:52:41+00:00','',1,'["always"]','{"queue": [], "disputed": null, "skipped": null, "undone": [], "held": [], "last_id": 0}');
INSERT INTO "games" VALUES(2,'2026-12-25T03:52:41+00:00','joker',0,'["always", "off", "request"]','{"queue": [{"id": 5, "throw": {"faces": [5, 5, 1, 2, 4], "source": "camera", "kept": [5, 5], "doubts": ["A die is hard to read. Check its face."], "runners_up": []}, "rival": {"faces": [5, 5, 1, 2, 5], "source": "tray", "kept": null, "doubts": [], "runners_up": []}, "next_turn": false}], "disputed": null, "skipped": null, "undone": [], "held": [0, 1], "last_id": 5}');
CREATE TABLE in_play (id INTEGER PRIMARY KEY CHECK (id = 1), game INTEGER NOT NULL, version INTEGER NOT NULL);
INSERT INTO "in_play" VALUES(1,2,48);
CREATE TABLE logs (game INTEGER PRIMARY KEY REFERENCES games, moves TEXT NOT NULL);
INSERT INTO "logs" VALUES(1,'[{"type":"start","format":1,"players":[{"id":1,"name":"Ann"}],"rules":[],"first":0}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"aces","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"deuces","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"treys","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"fours","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"fives","points":10,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"sixes","points":18,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"two_pair_same_color","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"three_of_a_kind","points":28,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"straight","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"flush","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"full_house","points":43,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"full_house_same_color","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"four_of_a_kind","points":0,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"yarborough","points":28,"zeroed":[],"again":false}]
[{"type":"roll","faces":[6,6,6,5,5],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"kismet","points":0,"zeroed":[],"again":false}]
');
INSERT INTO "logs" VALUES(2,'[{"type":"start","format":1,"players":[{"id":1,"name":"Zo\u00eb"},{"id":2,"name":"Bo"},{"id":3,"name":"Cy"}],"rules":["joker"],"first":0}]
[{"type":"leave","player":3}]
[{"type":"rename","player":2,"name":"Bob"}]
[{"type":"roll","faces":[6,6,6,6,5],"kept":null,"source":"camera","runners_up":[null,null,null,null,6]}]
[{"type":"correct","faces":[6,6,6,6,6]}]
[{"type":"set_roll_count","count":2}]
[{"type":"roll","faces":[1,1,2,3,4],"kept":[],"source":"camera","runners_up":[null,null,null,null,null]}]
[{"type":"take_back"}]
[{"type":"score","box":"kismet","points":80,"zeroed":[],"again":false},{"type":"roll","faces":[1,1,2,3,4],"kept":[],"source":"camera","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"treys","points":3,"zeroed":[],"again":false}]
[{"type":"undo"}]
[{"type":"score","box":"aces","points":2,"zeroed":[],"again":false}]
[{"type":"roll","faces":[2,2,2,2,2],"kept":null,"source":"tap","runners_up":[null,null,null,null,null]}]
[{"type":"score","box":"deuces","points":10,"zeroed":[{"player":2,"box":"deuces"}],"again":true}]
[{"type":"edit","player":1,"box":"deuces","points":8}]
[{"type":"give_turn","player":2}]
[{"type":"roll","faces":[5,5,2,3,6],"kept":null,"source":"camera","runners_up":[null,null,null,null,null]}]
');
CREATE TABLE results (game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL, boxes TEXT NOT NULL, bonus INTEGER NOT NULL, total INTEGER NOT NULL, kismets INTEGER NOT NULL, edited INTEGER NOT NULL, left_early INTEGER NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL, solo INTEGER NOT NULL, PRIMARY KEY (game, seat)) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,'Ann','{"aces": 0, "deuces": 0, "treys": 0, "fours": 0, "fives": 10, "sixes": 18, "two_pair_same_color": 0, "three_of_a_kind": 28, "straight": 0, "flush": 0, "full_house": 43, "full_house_same_color": 0, "four_of_a_kind": 0, "yarborough": 28, "kismet": 0}',0,127,0,0,0,1,0,1);
INSERT INTO "results" VALUES(2,0,'Zoë','{"deuces": 8, "kismet": 80}',0,88,2,1,0,0,0,0);
INSERT INTO "results" VALUES(2,1,'Bob','{"aces": 2, "deuces": 0}',0,2,0,0,0,0,0,0);
INSERT INTO "results" VALUES(2,2,'Cy','{}',0,0,0,0,1,0,0,0);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('tray','{"port": "auto", "baud": 9600}');
COMMIT;
