-- A database as format 2 wrote it, with a row in every table. Never edit it.
PRAGMA application_id = 1162170953;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE box (open_tale INTEGER REFERENCES tales, checksum INTEGER);
INSERT INTO "box" VALUES(5,2226203566);
CREATE TABLE entries (
    tale INTEGER NOT NULL REFERENCES tales,
    scene TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    checksum INTEGER,
    PRIMARY KEY (tale, scene)
);
INSERT INTO "entries" VALUES(1,'prologue','The Ninth Bell','A prologue, in café French.',1025464978);
INSERT INTO "entries" VALUES(1,'5H','Someone comes to harm','One line.
And another.',3970878737);
INSERT INTO "entries" VALUES(1,'7S','A clue','Undone, but kept.',1171396463);
INSERT INTO "entries" VALUES(1,'ending','Survived','The last entry.',3967777747);
INSERT INTO "entries" VALUES(2,'3-3ada8c3b','The Wet Man','It knew.',2507011790);
INSERT INTO "entries" VALUES(3,'4-81b4a588','Ann tests Fight','It folded up.',1706560570);
INSERT INTO "entries" VALUES(4,'6-08e5e0dd','Bo: Push for what you want','Seized.',3487337786);
CREATE TABLE moves (
    tale INTEGER NOT NULL REFERENCES tales,
    number INTEGER NOT NULL,
    verb TEXT NOT NULL,
    -- JSON: the opening in move 0, and a list of events in any other.
    facts TEXT NOT NULL,
    undoes INTEGER,
    -- The real card that made the move, if one did.
    tag TEXT,
    checksum INTEGER,
    PRIMARY KEY (tale, number)
);
INSERT INTO "moves" VALUES(1,0,'begin','{"type":"Begun","scenario":{"title":"The Ninth Bell","setting":"The Lincolnshire Fens, 1893","role":"a bell-hanger","synopsis":"The foundry has sent you to Saltby St Osyth to rehang a ring of eight, which has been silent since the great flood. It should be ten days’ work. The church stands by itself on the fen, lower than the river, at the end of a long bank.\n\nOn the first evening you climb the tower with a lantern, and count the bells. Then you go down to the ringing chamber and count the ropes. There are nine.","characters":[{"name":"Mr Aubrey Thorne","about":"The curate, new to the parish. It was he who sent for you, and he has not been forgiven.","until_lady":3},{"name":"Keziah Marsh","about":"Your landlady, who was a child in the flood. She sleeps in the attic with her boots on.","until_lady":3},{"name":"Tom Wray","about":"Your apprentice. He has a perfect ear, and has lately begun to hum.","until_lady":3},{"name":"Eli Gedney","about":"The sexton, and the last of the old ringers.","until_lady":2}],"harms":["A rope that was hanging slack flies up, and takes {who} with it as far as the ceiling.","{who} is pulled out of the drain at dusk, half drowned in eighteen inches of water.","The tenor was chocked; you chocked it yourself. It has rolled over on {who} nevertheless.","{who} has been stone deaf since midnight, and keeps asking you to make it stop ringing.","A cough has come on {who} very suddenly. What it brings up is salt water, and a little weed."],"people":["{who} has the key of the tower, and has decided that the work is finished.","You are forty feet up when the ladder shifts. {who} is at the bottom, with both hands on it.","{who} has found your drawings, and is feeding them one at a time into the vestry stove.","{who} is walking out along the sea bank in a nightgown, counting aloud, and the tide is making.","{who} puts the ninth rope into your hands and closes them on it. Somebody has to."],"environment":["The beam you are astride is sound oak at both ends. In the middle, your awl goes in up to the handle.","Water is standing on both sides of the bank, and the light is going. Ahead of you, the two sides have met.","Your lantern goes out among the bells. They are all mouth upward, and a touch would bring one over.","The tower stair has sixty-two steps. You have come down ninety, and the walls are getting wet.","A gale gets in at the louvres, and the whole frame begins to walk towards you across the floor."],"clues":["The ninth rope does not go up through the ceiling. It goes down through the floor.","A peal board of 1810 names nine ringers. The last name has been planed off and repainted several times.","In the burial register, one entry in every thirty years or so is marked with a small inked bell, and no grave.","You lay your tuning fork on the font, and it begins to sound by itself, a good deal flat.","There are limpets on the underside of the pews."],"tension":["You try the eight for the first time, from treble down to tenor, and stand listening to the hum die away. Then, in its proper place and perfectly in time, there comes one note more. You feel it through the soles of your boots.","In the night it tolls sixty-eight times. Sixty-eight is the sexton’s age. In the morning his cap is on its peg in the ringing chamber, and the ninth rope is dripping, and still swinging a little.","You lift the slab and follow the rope down. There is another church under this one, full to the sills with black water, and the people in the pews all turn to look at your light. Their bell has begun again. You know how old you are, and you start to count."],"survived":"You get your arm round the clapper with one stroke still to go, and you hang there until you have worked the pin out. The foundry is pleased with the job. You have since moved to Buxton, which is a thousand feet above the sea, and you keep the clapper in a dry cupboard. On spring tides it has to be wiped.","doomed":"It stops at the right number. After that you feel a great deal easier, and somebody moves along to make room for you. They have wanted a person who understands bells. The foundry writes twice, and then sends another man; and on his first evening you hear him overhead, walking slowly round, counting the ropes.","content_notes":["drowning","crushing injuries","a death foretold"],"credit":"A scenario from eerie-box, for English Eerie by Scott Malthouse. Powered by the Eerie Engine.","licence":"CC BY-SA 4.0"},"resolve":4,"spirit":6,"name":"Zoë","backstory":"","fears":"bells","features":"","edition":2,"deck":"real","players":["Ann","Bo"],"shuffled":["4C","QD","6H","4D","7H","7C","4S","6S","5S","6D","6C","7S","5H","QH","4H","5D","QS","QC","5C","7D"]}',NULL,NULL,311732712);
INSERT INTO "moves" VALUES(1,1,'card','[{"type":"CardLaid","card":"5H","prompt":{"number":5,"who":1}}]',NULL,'04A1B2C3D4E5F6',2747054615);
INSERT INTO "moves" VALUES(1,2,'prompt','[{"type":"PromptChosen","prompt":{"number":2,"who":1}}]',NULL,NULL,604222188);
INSERT INTO "moves" VALUES(1,3,'card','[{"type":"CardLaid","card":"6D","prompt":{"number":5,"who":4}}]',NULL,NULL,1953133922);
INSERT INTO "moves" VALUES(1,4,'roll','[{"type":"Rolled","face":5}]',NULL,NULL,3630209398);
INSERT INTO "moves" VALUES(1,5,'boost','[{"type":"Boosted","resolve":1},{"type":"Settled","overcome":true},{"type":"DayEnded"}]',NULL,NULL,702467412);
INSERT INTO "moves" VALUES(1,6,'card','[{"type":"CardLaid","card":"7S","prompt":{"number":1,"who":3}}]',NULL,NULL,2615261538);
INSERT INTO "moves" VALUES(1,7,'undo','[]',6,NULL,4088886231);
INSERT INTO "moves" VALUES(1,8,'card','[{"type":"CardLaid","card":"7C","prompt":{"number":1,"who":3}}]',NULL,NULL,4246512983);
INSERT INTO "moves" VALUES(1,9,'stake','[{"type":"Staked","resolve":1}]',NULL,NULL,2778104620);
INSERT INTO "moves" VALUES(1,10,'roll','[{"type":"Rolled","face":1},{"type":"Settled","overcome":false}]',NULL,NULL,897842235);
INSERT INTO "moves" VALUES(1,11,'card','[{"type":"CardLaid","card":"QH","prompt":null}]',NULL,NULL,694845966);
INSERT INTO "moves" VALUES(1,12,'pay','[{"type":"Paid","token":"resolve"},{"type":"DayEnded"}]',NULL,NULL,4242569134);
INSERT INTO "moves" VALUES(1,13,'card','[{"type":"CardLaid","card":"QC","prompt":null}]',NULL,NULL,3808440490);
INSERT INTO "moves" VALUES(1,14,'pay','[{"type":"Paid","token":"spirit"}]',NULL,NULL,1001730948);
INSERT INTO "moves" VALUES(1,15,'card','[{"type":"LadyLoomed","card":"QS"}]',NULL,NULL,1306828221);
INSERT INTO "moves" VALUES(1,16,'confirm','[{"type":"CardLaid","card":"QS","prompt":null}]',NULL,NULL,3916734533);
INSERT INTO "moves" VALUES(1,17,'pay','[{"type":"Paid","token":"spirit"},{"type":"Ended","ending":"survived"}]',NULL,NULL,1028265716);
INSERT INTO "moves" VALUES(2,0,'begin','{"type":"Begun","title":"What We Did","prologue":"Each of you has done something that nobody knows. You have carried it so long that you hardly feel the weight. Tonight the road is shut, the lights have failed, and you have come to a place that knows.","gm":true,"seed":203092967439683,"symbols":["circle","cross","waves","square"]}',NULL,NULL,536684044);
INSERT INTO "moves" VALUES(2,1,'join','[{"type":"Joined","name":"Ann","about":"","stats":{"fight":2,"flee":2,"think":1},"secrets":["I cut the rope"],"weapon":"none"}]',NULL,NULL,1447257061);
INSERT INTO "moves" VALUES(2,2,'join','[{"type":"Joined","name":"Bo","about":"","stats":{"fight":1,"flee":1,"think":1},"secrets":[],"weapon":"none"}]',NULL,NULL,1375784918);
INSERT INTO "moves" VALUES(2,3,'secret','[{"type":"SecretTold","who":"Bo","secret":"I was driving, and I did not stop.","by_box":true}]',NULL,NULL,3201813216);
INSERT INTO "moves" VALUES(2,4,'arm','[{"type":"Armed","who":"Ann","weapon":"card"}]',NULL,NULL,1777894403);
INSERT INTO "moves" VALUES(2,5,'encounter','[{"type":"Encountered","who":"Ann","horror":"The Wet Man","great":false,"weakness":"fire","prose":"This one is for Ann. “I cut the rope.” The words are written in the dust ahead of you, in your own hand. Something swollen is dragging itself towards you. Water runs out of its sleeves and never stops."}]',NULL,NULL,2019525496);
INSERT INTO "moves" VALUES(2,6,'test','[{"type":"Called","who":"Ann","stat":"fight","cards":3,"marks":["circle"],"great":false,"shuffled":["square","waves","square","waves","circle","square","waves","circle","circle","cross","waves","cross","cross","cross","circle","circle","cross","square","waves","square"]}]',NULL,NULL,2005819904);
INSERT INTO "moves" VALUES(2,7,'stress','[{"type":"Stressed","symbol":"square","by_box":false}]',NULL,NULL,1548623810);
INSERT INTO "moves" VALUES(2,8,'foe','[{"type":"FoeJudged","great":true}]',NULL,NULL,3571338760);
INSERT INTO "moves" VALUES(2,9,'card','[{"type":"Pulled","symbol":"cross","code":"CROSS","tag":null}]',NULL,NULL,970432357);
INSERT INTO "moves" VALUES(2,10,'card','[{"type":"Pulled","symbol":"waves","code":"5S","tag":null}]',NULL,NULL,4065722046);
INSERT INTO "moves" VALUES(2,11,'card','[{"type":"Pulled","symbol":"square","code":"SQUARE","tag":null},{"type":"Settled","outcome":"cataclysmic","prose":""},{"type":"Harmed","who":"Ann","damage":2,"by_box":false}]',NULL,NULL,876504383);
INSERT INTO "moves" VALUES(2,12,'cover','[{"type":"Covered","who":"Ann","symbols":["waves","cross"],"by_box":false}]',NULL,NULL,805101809);
INSERT INTO "moves" VALUES(2,13,'heal','[{"type":"Healed","who":"Ann","symbol":"waves"}]',NULL,NULL,1865445474);
INSERT INTO "moves" VALUES(2,14,'harm','[{"type":"Harmed","who":"Bo","damage":4,"by_box":false},{"type":"Covered","who":"Bo","symbols":["circle","cross","waves","square"],"by_box":false},{"type":"Fell","who":"Bo","prose":"There is nothing left to guess with. The dark comes in, and it is almost a relief to be known."}]',NULL,NULL,105198326);
INSERT INTO "moves" VALUES(2,15,'cross','[{"type":"CrackOpened","crack":"crosspoint","area":"wild","far":true,"prose":"Halfway down the stairs your breath begins to show. The hum of the building thins and is gone, and there are more stairs than there used to be. Heat closes on you like a mouth. There are trees, and above them more trees, and no sky has ever got down this far.","lasts":0,"noticed":false,"spot":"","by_box":false}]',NULL,NULL,2013114862);
INSERT INTO "moves" VALUES(2,16,'explore','[{"type":"Explored","title":"The bomber","prose":"An aircraft hangs in the canopy, and you climb in through its belly. The crew’s harnesses are buckled, and empty. You clap your hands and hear nothing. The breathing at your shoulder must be a long way off. Moths settle on a shape in the air until it has shoulders, and a head. Then it takes a step.","creature":"The Swarm"}]',NULL,NULL,1200600623);
INSERT INTO "moves" VALUES(2,17,'return','[{"type":"WayBlocked","prose":"You find your own footprints and follow them back. They come out of a wall.","by_box":false}]',NULL,NULL,3802199120);
INSERT INTO "moves" VALUES(2,18,'cross','[{"type":"CrackOpened","crack":"ritual","area":"wild","far":false,"prose":"You scratch the figure from memory, and mouth words that you cannot hear. A seam of yellow light opens, and you climb through it.","lasts":1,"noticed":false,"spot":"","by_box":false}]',NULL,NULL,333875393);
INSERT INTO "moves" VALUES(2,19,'return','[{"type":"Returned","prose":"It is dark, and dripping, and as warm as blood. A jungle this thick should be deafening."},{"type":"BreakClosed","prose":"The edges of the break draw together like a healing cut."}]',NULL,NULL,3250221964);
INSERT INTO "moves" VALUES(2,20,'test','[{"type":"Called","who":"Ann","stat":"think","cards":1,"marks":["circle"],"great":false,"shuffled":["square","square","waves","waves","cross","circle","circle","waves","circle","waves","cross","waves","circle","cross","cross","square","square","cross","circle","square"]}]',NULL,NULL,135434042);
INSERT INTO "moves" VALUES(2,21,'draw','[{"type":"Drawn","symbols":["square"]},{"type":"Settled","outcome":"failure","prose":""}]',NULL,NULL,700666008);
INSERT INTO "moves" VALUES(2,22,'end','[{"type":"Ended","ending":"survived","prose":"Morning comes, grey and ordinary. You walk out into it with everything you brought, and now you must decide whom to tell."}]',NULL,NULL,509558772);
INSERT INTO "moves" VALUES(3,0,'begin','{"type":"Begun","title":"Where the World Is Thin","prologue":"You have always known the places: the stair where dogs will not go, the corner where talk dies. Behind them lies another world, like ours left out in the weather. You can feel where the wall is thin. Lately, something on the other side has been feeling for it too.","gm":false,"seed":165387526122259,"limit":10}',NULL,NULL,2273135204);
INSERT INTO "moves" VALUES(3,1,'join','[{"type":"Joined","name":"Ann","about":"","traits":{"move":1,"fight":2,"think":0,"hide":3},"weapon":0,"limit":10,"is_foe":false,"by_box":false}]',NULL,NULL,1915061399);
INSERT INTO "moves" VALUES(3,2,'foe','[{"type":"Joined","name":"It","about":"","traits":{"move":3,"fight":1,"think":1,"hide":1},"weapon":0,"limit":5,"is_foe":true,"by_box":true}]',NULL,NULL,3127601426);
INSERT INTO "moves" VALUES(3,3,'foe','[{"type":"Joined","name":"The Thin Dog","about":"It comes out from under a parked car, and goes on coming out.","traits":{"move":2,"fight":0,"think":0,"hide":3},"weapon":0,"limit":10,"is_foe":true,"by_box":true}]',NULL,NULL,3780439706);
INSERT INTO "moves" VALUES(3,4,'arm','[{"type":"Armed","who":"Ann","weapon":1}]',NULL,NULL,2546765629);
INSERT INTO "moves" VALUES(3,5,'test','[{"type":"Called","who":"Ann","trait":"fight","difficulty":null,"opponent":"It","by_box":false}]',NULL,NULL,3712011471);
INSERT INTO "moves" VALUES(3,6,'surprise','[{"type":"Surprised","surprise":"strike","difficulty":3,"by_box":false}]',NULL,NULL,4141628835);
INSERT INTO "moves" VALUES(3,7,'roll','[{"type":"Rolled","dice":[2,9],"opposing":[]},{"type":"Settled","outcome":"success","prose":"You put your whole weight behind it, and feel something give."},{"type":"Harmed","who":"It","damage":7},{"type":"Fell","who":"It","prose":"It folds up, joint by joint, into less room than it should."}]',NULL,NULL,1651361809);
INSERT INTO "moves" VALUES(3,8,'harm','[{"type":"Harmed","who":"Ann","damage":3}]',NULL,NULL,1811262582);
INSERT INTO "moves" VALUES(3,9,'heal','[{"type":"Healed","who":"Ann","damage":1}]',NULL,NULL,3101090316);
INSERT INTO "moves" VALUES(3,10,'foe','[{"type":"Joined","name":"Other","about":"","traits":{"move":3,"fight":2,"think":0,"hide":3},"weapon":0,"limit":10,"is_foe":true,"by_box":true}]',NULL,NULL,2804415875);
INSERT INTO "moves" VALUES(3,11,'dismiss','[{"type":"Dismissed","who":"Other"}]',NULL,NULL,3779944421);
INSERT INTO "moves" VALUES(3,12,'cross','[{"type":"CrackOpened","crack":"snap","area":"wild","far":true,"prose":"You blink, and it hurts as nothing has ever hurt. When you can see again, your nose is bleeding on to the wrong ground. It is dark, and dripping, and as warm as blood. A jungle this thick should be deafening.","lasts":0,"noticed":false,"spot":"","by_box":false}]',NULL,NULL,1030658081);
INSERT INTO "moves" VALUES(3,13,'end','[{"type":"Ended","ending":"doomed","prose":"Somewhere in town there is a new quiet place. People lower their voices as they pass, and do not know why."}]',NULL,NULL,2767465421);
INSERT INTO "moves" VALUES(4,0,'begin','{"type":"Begun","title":"Seventy Steps Down","prologue":"There are two worlds, and you have a life in each. One has rent, and rain, and a file with your name on it. The other lies at the foot of a long stair, just behind your eyes. Things have begun to get from one into the other, and you are among the few who can follow them.","gm":false,"seed":248399319538792}',NULL,NULL,3214376201);
INSERT INTO "moves" VALUES(4,1,'join','[{"type":"Joined","name":"Ann","about":"","playbook":"sorcerer","stats":{"imagination":-1,"intellect":2,"practicality":0,"rigor":1}}]',NULL,NULL,2223221927);
INSERT INTO "moves" VALUES(4,2,'join','[{"type":"Joined","name":"Bo","about":"","playbook":"ghoul","stats":{"imagination":1,"intellect":-1,"practicality":0,"rigor":2}}]',NULL,NULL,2423485038);
INSERT INTO "moves" VALUES(4,3,'master','[{"type":"Mastered","who":"Ann","spell":"The Sign"}]',NULL,NULL,2561357474);
INSERT INTO "moves" VALUES(4,4,'trouble','[{"type":"Troubled","title":"The extra stop","prose":"The last tram has begun to call at a stop that is on no map. Below, a market is selling season tickets, and spectacles, and a conductor’s cap."}]',NULL,NULL,775131158);
INSERT INTO "moves" VALUES(4,5,'move','[{"type":"Called","who":"Ann","move":"leap","spell":""}]',NULL,NULL,3161579935);
INSERT INTO "moves" VALUES(4,6,'roll','[{"type":"Rolled","dice":[4,4],"bonus":-1,"outcome":"partial","prose":"Somebody here is casting the wrong shadow."},{"type":"Shaken","who":"Ann"}]',NULL,NULL,2556964126);
INSERT INTO "moves" VALUES(4,7,'move','[{"type":"Called","who":"Ann","move":"endure","spell":""}]',NULL,NULL,4251043283);
INSERT INTO "moves" VALUES(4,8,'roll','[{"type":"Rolled","dice":[4,4],"bonus":0,"outcome":"partial","prose":""},{"type":"Worn","who":"Ann"}]',NULL,NULL,272784189);
INSERT INTO "moves" VALUES(4,9,'move','[{"type":"Called","who":"Bo","move":"push","spell":""}]',NULL,NULL,636867843);
INSERT INTO "moves" VALUES(4,10,'roll','[{"type":"Rolled","dice":[3,3],"bonus":2,"outcome":"partial","prose":""}]',NULL,NULL,1541113831);
INSERT INTO "moves" VALUES(4,11,'choose','[{"type":"Chosen","options":["seize"],"by_box":false,"prose":""},{"type":"Strained","who":"Bo"}]',NULL,NULL,1678039872);
INSERT INTO "moves" VALUES(4,12,'sleep','[{"type":"Crossed","who":["Ann"],"world":"dreamlands","prose":"You fall for a while, quite comfortably, and are standing on a bridge of jade, where you seem to be expected.","thrown":false}]',NULL,NULL,3828014313);
INSERT INTO "moves" VALUES(4,13,'alienate','[{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Alienated","who":"Bo"},{"type":"Retired","who":"Bo","prose":"You did love it up here: the buses, the wireless, the toast. But the shoes no longer fit, and under the churchyard they are calling you by your first name. You leave your coat folded, and go down."}]',NULL,NULL,2227320157);
INSERT INTO "moves" VALUES(4,14,'end','[{"type":"Ended","ending":"survived","prose":"For now, both worlds will hold. You wind the clock and put out the lamp, and for once you sleep without going anywhere."}]',NULL,NULL,3257953435);
INSERT INTO "moves" VALUES(5,0,'begin','{"type":"Begun","scenario":{"title":"The Ninth Bell","setting":"The Lincolnshire Fens, 1893","role":"a bell-hanger","synopsis":"The foundry has sent you to Saltby St Osyth to rehang a ring of eight, which has been silent since the great flood. It should be ten days’ work. The church stands by itself on the fen, lower than the river, at the end of a long bank.\n\nOn the first evening you climb the tower with a lantern, and count the bells. Then you go down to the ringing chamber and count the ropes. There are nine.","characters":[{"name":"Mr Aubrey Thorne","about":"The curate, new to the parish. It was he who sent for you, and he has not been forgiven.","until_lady":3},{"name":"Keziah Marsh","about":"Your landlady, who was a child in the flood. She sleeps in the attic with her boots on.","until_lady":3},{"name":"Tom Wray","about":"Your apprentice. He has a perfect ear, and has lately begun to hum.","until_lady":3},{"name":"Eli Gedney","about":"The sexton, and the last of the old ringers.","until_lady":2}],"harms":["A rope that was hanging slack flies up, and takes {who} with it as far as the ceiling.","{who} is pulled out of the drain at dusk, half drowned in eighteen inches of water.","The tenor was chocked; you chocked it yourself. It has rolled over on {who} nevertheless.","{who} has been stone deaf since midnight, and keeps asking you to make it stop ringing.","A cough has come on {who} very suddenly. What it brings up is salt water, and a little weed."],"people":["{who} has the key of the tower, and has decided that the work is finished.","You are forty feet up when the ladder shifts. {who} is at the bottom, with both hands on it.","{who} has found your drawings, and is feeding them one at a time into the vestry stove.","{who} is walking out along the sea bank in a nightgown, counting aloud, and the tide is making.","{who} puts the ninth rope into your hands and closes them on it. Somebody has to."],"environment":["The beam you are astride is sound oak at both ends. In the middle, your awl goes in up to the handle.","Water is standing on both sides of the bank, and the light is going. Ahead of you, the two sides have met.","Your lantern goes out among the bells. They are all mouth upward, and a touch would bring one over.","The tower stair has sixty-two steps. You have come down ninety, and the walls are getting wet.","A gale gets in at the louvres, and the whole frame begins to walk towards you across the floor."],"clues":["The ninth rope does not go up through the ceiling. It goes down through the floor.","A peal board of 1810 names nine ringers. The last name has been planed off and repainted several times.","In the burial register, one entry in every thirty years or so is marked with a small inked bell, and no grave.","You lay your tuning fork on the font, and it begins to sound by itself, a good deal flat.","There are limpets on the underside of the pews."],"tension":["You try the eight for the first time, from treble down to tenor, and stand listening to the hum die away. Then, in its proper place and perfectly in time, there comes one note more. You feel it through the soles of your boots.","In the night it tolls sixty-eight times. Sixty-eight is the sexton’s age. In the morning his cap is on its peg in the ringing chamber, and the ninth rope is dripping, and still swinging a little.","You lift the slab and follow the rope down. There is another church under this one, full to the sills with black water, and the people in the pews all turn to look at your light. Their bell has begun again. You know how old you are, and you start to count."],"survived":"You get your arm round the clapper with one stroke still to go, and you hang there until you have worked the pin out. The foundry is pleased with the job. You have since moved to Buxton, which is a thousand feet above the sea, and you keep the clapper in a dry cupboard. On spring tides it has to be wiped.","doomed":"It stops at the right number. After that you feel a great deal easier, and somebody moves along to make room for you. They have wanted a person who understands bells. The foundry writes twice, and then sends another man; and on his first evening you hear him overhead, walking slowly round, counting the ropes.","content_notes":["drowning","crushing injuries","a death foretold"],"credit":"A scenario from eerie-box, for English Eerie by Scott Malthouse. Powered by the Eerie Engine.","licence":"CC BY-SA 4.0"},"resolve":3,"spirit":7,"name":"","backstory":"","fears":"","features":"","edition":1,"deck":"box","players":[],"shuffled":["7S","QH","4S","5H","QS","7H","7D","QC","6C","5S","6H","5C","4D","4H","6S","4C","6D","7C","QD","5D"]}',NULL,NULL,3840415371);
INSERT INTO "moves" VALUES(5,1,'draw','[{"type":"CardLaid","card":"7S","prompt":{"number":1,"who":1}}]',NULL,NULL,3413086943);
INSERT INTO "moves" VALUES(5,2,'undo','[]',1,NULL,2671987071);
INSERT INTO "moves" VALUES(5,3,'card','[{"type":"CardLaid","card":"7D","prompt":{"number":3,"who":3}}]',NULL,NULL,1403331832);
INSERT INTO "moves" VALUES(5,4,'stake','[{"type":"Staked","resolve":2}]',NULL,NULL,4161395118);
CREATE TABLE receipts (id TEXT PRIMARY KEY, outcome TEXT NOT NULL, checksum INTEGER);
INSERT INTO "receipts" VALUES('an-edit','kept',2218216020);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER);
INSERT INTO "settings" VALUES('example','{"level":7}',4204525969);
CREATE TABLE tags (tag TEXT PRIMARY KEY, card TEXT NOT NULL, checksum INTEGER);
INSERT INTO "tags" VALUES('04A1B2C3D4E5F6','5H',1988278822);
CREATE TABLE tales (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    begun TEXT NOT NULL,
    -- The Pi has no battery clock, so this counts openings: the latest tale has the highest.
    opened INTEGER NOT NULL UNIQUE,
    -- Copied from the tale's view, so that a list of tales replays none of them.
    title TEXT NOT NULL,
    subtitle TEXT NOT NULL,
    progress TEXT NOT NULL,
    ended INTEGER NOT NULL,
    -- A restore can give a tale's number to another, but never this.
    identity TEXT NOT NULL UNIQUE,
    -- How many moves it has, and the sum of its entries' checksums: so a lost row is missed.
    moves INTEGER NOT NULL,
    writing INTEGER NOT NULL,
    checksum INTEGER
);
INSERT INTO "tales" VALUES(1,'english-eerie','2026-12-25',1,'The Ninth Bell','The journal of Zoë, a bell-hanger. The Lincolnshire Fens, 1893.','Survived',1,'43eb62ca0003c3d2d3320b7781b74bd9',18,10135517925,2121983588);
INSERT INTO "tales" VALUES(2,'zener','2026-12-25',2,'What We Did','The tale of Ann and Bo.','Survived',1,'7675999f8a03150a816bf2627d35ae46',23,2507011790,3174784109);
INSERT INTO "tales" VALUES(3,'silence','2026-12-25',3,'Where the World Is Thin','The tale of Ann.','Doomed',1,'18d3ed5edcb3653dee65c1307dfb9af3',14,1706560570,300952726);
INSERT INTO "tales" VALUES(4,'dreamlands','2026-12-25',4,'Seventy Steps Down','The tale of Ann and Bo.','Survived',1,'af6545ee4a8762afd0cca46ff44be429',15,3487337786,1830978499);
INSERT INTO "tales" VALUES(5,'english-eerie','2026-12-25',5,'The Ninth Bell','The journal of a bell-hanger. The Lincolnshire Fens, 1893.','Day 1',0,'2b5dcb52eb9e1fed76bc7fb7fa8244b0',5,0,1910720631);
COMMIT;
