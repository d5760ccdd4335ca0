BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE errands (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	station_id INTEGER NOT NULL, 
	game_id INTEGER, 
	kind TEXT NOT NULL, 
	turn INTEGER, 
	status TEXT NOT NULL, 
	error TEXT, 
	CONSTRAINT fk_errands_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_errands_station_id FOREIGN KEY(station_id) REFERENCES stations (id)
);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	station_id INTEGER NOT NULL, 
	thread TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	rules_settings JSON NOT NULL, 
	options JSON NOT NULL, 
	dice_key TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	reads_from DATETIME, 
	latest_post_at DATETIME, 
	swept_at DATETIME, 
	first_failure DATETIME, 
	last_failure DATETIME, 
	dealt_to JSON, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_station_id FOREIGN KEY(station_id) REFERENCES stations (id), 
	CONSTRAINT uq_games_name UNIQUE (name)
);
INSERT INTO "games" VALUES(1,'hall',1,'1','mythrill','{"last_turn":20,"stalemate":"host","first_execution":1,"ties":"lot","failed_actions_spend":true,"blocks_stop_own_cycle":false,"deaths":"after_healing","newspaper_targets":true,"incidents":true,"roster":[],"house_rules":{},"without":[]}','{"language":"en","zone":"UTC","turn_length":"P2D","outage":"PT30M","letters":"approve"}','7d054beab9ae2ac00f7d52f57e36064dca94e9e5e9ebc592dcb2e93ff389c89c','playing','2026-12-25 15:55:07.797177',NULL,'2026-12-25 15:55:50.028608','2026-12-25 15:55:52.340039',NULL,NULL,'[{"seat":"1","account":"PlayerA","name":"PlayerA","signup":"2@1798214118.590385"},{"seat":"2","account":"PlayerB","name":"PlayerB","signup":"3@1798214118.764174"},{"seat":"3","account":"PlayerC","name":"PlayerC","signup":"4@1798214118.923162"},{"seat":"4","account":"PlayerD","name":"PlayerD","signup":"5@1798214119.083960"},{"seat":"5","account":"PlayerE","name":"PlayerE","signup":"6@1798214119.327483"},{"seat":"6","account":"PlayerF","name":"PlayerF","signup":"7@1798214119.495512"},{"seat":"7","account":"PlayerG","name":"PlayerG","signup":"8@1798214119.693306"},{"seat":"8","account":"PlayerH","name":"PlayerH","signup":"9@1798214119.889663"},{"seat":"9","account":"PlayerI","name":"PlayerI","signup":"10@1798214120.024093"},{"seat":"10","account":"PlayerJ","name":"PlayerJ","signup":"11@1798214120.199999"},{"seat":"11","account":"PlayerK","name":"PlayerK","signup":"12@1798214120.335055"},{"seat":"12","account":"PlayerL","name":"PlayerL","signup":"13@1798214120.472579"},{"seat":"13","account":"PlayerM","name":"PlayerM","signup":"14@1798214120.685619"},{"seat":"14","account":"PlayerN","name":"PlayerN","signup":"15@1798214120.800556"},{"seat":"15","account":"PlayerO","name":"PlayerO","signup":"16@1798214121.041534"},{"seat":"16","account":"PlayerP","name":"PlayerP","signup":"17@1798214121.150861"},{"seat":"17","account":"PlayerQ","name":"PlayerQ","signup":"18@1798214121.382146"},{"seat":"18","account":"PlayerR","name":"PlayerR","signup":"19@1798214121.507862"},{"seat":"19","account":"PlayerS","name":"PlayerS","signup":"20@1798214121.700150"}]');
CREATE TABLE journal (
	id INTEGER NOT NULL, 
	station_id INTEGER NOT NULL, 
	game_id INTEGER, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	author_id TEXT NOT NULL, 
	author_name TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	edited_at DATETIME, 
	seen_at DATETIME NOT NULL, 
	url TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (id), 
	CONSTRAINT fk_journal_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_journal_station_id FOREIGN KEY(station_id) REFERENCES stations (id)
);
INSERT INTO "journal" VALUES(1,1,1,'post','2@1798214118.590385','PlayerA','PlayerA','2026-12-25 15:55:18.590385',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(2,1,1,'post','3@1798214118.764174','PlayerB','PlayerB','2026-12-25 15:55:18.764174',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(3,1,1,'post','4@1798214118.923162','PlayerC','PlayerC','2026-12-25 15:55:18.923162',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(4,1,1,'post','5@1798214119.083960','PlayerD','PlayerD','2026-12-25 15:55:19.083960',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(5,1,1,'post','6@1798214119.327483','PlayerE','PlayerE','2026-12-25 15:55:19.327483',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(6,1,1,'post','7@1798214119.495512','PlayerF','PlayerF','2026-12-25 15:55:19.495512',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(7,1,1,'post','8@1798214119.693306','PlayerG','PlayerG','2026-12-25 15:55:19.693306',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(8,1,1,'post','9@1798214119.889663','PlayerH','PlayerH','2026-12-25 15:55:19.889663',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(9,1,1,'post','10@1798214120.024093','PlayerI','PlayerI','2026-12-25 15:55:20.024093',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(10,1,1,'post','11@1798214120.199999','PlayerJ','PlayerJ','2026-12-25 15:55:20.199999',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(11,1,1,'post','12@1798214120.335055','PlayerK','PlayerK','2026-12-25 15:55:20.335055',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(12,1,1,'post','13@1798214120.472579','PlayerL','PlayerL','2026-12-25 15:55:20.472579',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(13,1,1,'post','14@1798214120.685619','PlayerM','PlayerM','2026-12-25 15:55:20.685619',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(14,1,1,'post','15@1798214120.800556','PlayerN','PlayerN','2026-12-25 15:55:20.800556',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(15,1,1,'post','16@1798214121.041534','PlayerO','PlayerO','2026-12-25 15:55:21.041534',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(16,1,1,'post','17@1798214121.150861','PlayerP','PlayerP','2026-12-25 15:55:21.150861',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(17,1,1,'post','18@1798214121.382146','PlayerQ','PlayerQ','2026-12-25 15:55:21.382146',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(18,1,1,'post','19@1798214121.507862','PlayerR','PlayerR','2026-12-25 15:55:21.507862',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(19,1,1,'post','20@1798214121.700150','PlayerS','PlayerS','2026-12-25 15:55:21.700150',NULL,'2026-12-25 15:55:22.070075','','','/in');
INSERT INTO "journal" VALUES(20,1,1,'command','','','host','2026-12-25 15:55:22.070075',NULL,'2026-12-25 15:55:22.070075','','','game start');
INSERT INTO "journal" VALUES(21,1,1,'command','','','host','2026-12-25 15:55:43.525717',NULL,'2026-12-25 15:55:43.525717','','','night close 1');
INSERT INTO "journal" VALUES(22,1,1,'message','39','PlayerA','PlayerA','2026-12-25 15:55:51.964489',NULL,'2026-12-25 15:55:52.340039','','','letter to Gnome: kept since the old days');
CREATE TABLE letters (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	seat TEXT NOT NULL, 
	address TEXT NOT NULL, 
	text TEXT NOT NULL, 
	status TEXT NOT NULL, 
	CONSTRAINT pk_letters PRIMARY KEY (id), 
	CONSTRAINT fk_letters_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	station_id INTEGER NOT NULL, 
	game_id INTEGER, 
	reference TEXT NOT NULL, 
	label TEXT NOT NULL, 
	revises BOOLEAN NOT NULL, 
	recipient_id TEXT, 
	recipient_name TEXT, 
	subject TEXT NOT NULL, 
	body TEXT NOT NULL, 
	image_name TEXT, 
	image BLOB, 
	created_at DATETIME NOT NULL, 
	status TEXT NOT NULL, 
	parts_sent INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	tried_at DATETIME, 
	error TEXT, 
	post_id TEXT, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_outbox_station_id FOREIGN KEY(station_id) REFERENCES stations (id), 
	CONSTRAINT uq_outbox_reference UNIQUE (reference)
);
INSERT INTO "outbox" VALUES(1,1,1,'9c6qx74k','sign-ups',0,NULL,NULL,'','<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>Sign-ups are open</h>
Post <b>/in</b> to play, or <b>/out</b> if you change your mind. There are seats for 10 to 19. Make sure that you can receive private messages: your role comes by one.

<small>The dice are fixed by a secret key, to be revealed at the end so that anyone can replay the game. Its hash is sha256-793585b25190485b5628219da278938f3f72cb7e1c570c4baeccd1fbffe23e09</small>',NULL,NULL,'2026-12-25 15:55:07.797177','sent',1,0,'2026-12-25 15:55:17.977800',NULL,'1');
INSERT INTO "outbox" VALUES(2,1,1,'dbnddz3j','entrants',1,NULL,NULL,'','<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:37.296424',NULL,'21');
INSERT INTO "outbox" VALUES(3,1,1,'hfz92mx9','opening',0,NULL,NULL,'','<h>THE MYTHRILL LANTERN</h>
<small>Special edition · hall · No goblins were paid for this issue</small>
<hr>
<h>Three armies, one door</h>
19 interested parties have gathered under the mountain, and this paper expects to be printing obituaries shortly. <b>Your role is on its way by private message</b>, with instructions for your night orders.

<img src="map-0.png">

<b>Who is in play</b>
<li><b>Grey Dwarves</b>: Dragon, Grey dwarf ×2. <i>Squatters in the Hall, and the Dragon whom they serve.</i></li>
<li><b>Orcs</b>: Chief, Shaman, Berserker, Brute, Goblin. <i>A horde with a simple plan and no introductions.</i></li>
<li><b>Drow</b>: High Priestess, Armorer, Spy, Mage. <i>Dark elves, who trust nobody and are right not to.</i></li>
<li><b>Company</b>: Bruenor, Drizzt, Wulfgar, Catti-brie, Regis. <i>Heroes come to take back the Hall, if they can find one another.</i></li>
<li><b>Neutrals</b>: Lord of Slowpokes, Illithid. <i>Each plays alone, and wins alone unless they join a team.</i></li>

<b>Rules in force</b>
<li>The last side alive wins. If night 20 ends without one, the Hall''s hosts win.</li>
<li>Executions begin on turn 1. A tied vote is settled by lot.</li>
<li>A blocked or disrupted action still spends its charge and cooldown.</li>
<li>A block stops only the actions of later cycles.</li>
<li>Deaths are counted after the healing cycle, so the doomed still act.</li>
<li>The newspaper names the roles of actors and of their targets. It reports attempts, not results.</li>
<li>Incidents can happen.</li>
<li>Only the Dragon and his Grey Dwarves may discuss the game in private; everyone else keeps to the thread. The dead stay silent until the end, since they may come back.</li>

<h>The ballot for turn 1</h>
<li><b>Acceleration</b>. The nominee&#39;s actions come 3 cycles earlier tonight.</li>
<li><b>Hit</b>. The nominee takes 5 melee damage.</li>
<li><b>Poison</b>. Everyone is poisoned.</li>
<li><b>Polymorph</b>. For 3 nights, counting this one, the nominee is a Pig or a Cave monstrosity, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Acceleration</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 15:56 UTC</b>.

Each turn lasts 2 days. Anonymous letters wait for the host&#39;s approval.

<small>The record so far is sealed: seal-0-8736c94842b9b4e671b516b1dffa26d3</small>','map-0.png',NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:37.597700',NULL,'22');
INSERT INTO "outbox" VALUES(4,1,1,'rc5mhppf','role',0,'PlayerA','PlayerA','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:37.965887',NULL,NULL);
INSERT INTO "outbox" VALUES(5,1,1,'gpx5p4hg','role',0,'PlayerB','PlayerB','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:38.157432',NULL,NULL);
INSERT INTO "outbox" VALUES(6,1,1,'32vqcxgd','role',0,'PlayerC','PlayerC','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:38.373577',NULL,NULL);
INSERT INTO "outbox" VALUES(7,1,1,'5g7xm5w6','role',0,'PlayerD','PlayerD','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:38.495387',NULL,NULL);
INSERT INTO "outbox" VALUES(8,1,1,'bwpj57pw','role',0,'PlayerE','PlayerE','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:38.713706',NULL,NULL);
INSERT INTO "outbox" VALUES(9,1,1,'64m3sfbv','role',0,'PlayerF','PlayerF','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:38.917812',NULL,NULL);
INSERT INTO "outbox" VALUES(10,1,1,'bbgx59b9','role',0,'PlayerG','PlayerG','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:39.070467',NULL,NULL);
INSERT INTO "outbox" VALUES(11,1,1,'6rnvwrpv','role',0,'PlayerH','PlayerH','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:39.269451',NULL,NULL);
INSERT INTO "outbox" VALUES(12,1,1,'cjvp6gfx','role',0,'PlayerI','PlayerI','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:39.598501',NULL,NULL);
INSERT INTO "outbox" VALUES(13,1,1,'wsf2gdvn','role',0,'PlayerJ','PlayerJ','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:39.798496',NULL,NULL);
INSERT INTO "outbox" VALUES(14,1,1,'269sw57g','role',0,'PlayerK','PlayerK','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:40.030978',NULL,NULL);
INSERT INTO "outbox" VALUES(15,1,1,'5cxvz5xw','role',0,'PlayerL','PlayerL','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:40.145690',NULL,NULL);
INSERT INTO "outbox" VALUES(16,1,1,'czm4vfc6','role',0,'PlayerM','PlayerM','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:40.292077',NULL,NULL);
INSERT INTO "outbox" VALUES(17,1,1,'xv596vwt','role',0,'PlayerN','PlayerN','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:40.446050',NULL,NULL);
INSERT INTO "outbox" VALUES(18,1,1,'2d7srcbq','role',0,'PlayerO','PlayerO','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:40.638180',NULL,NULL);
INSERT INTO "outbox" VALUES(19,1,1,'q2fcmtx7','role',0,'PlayerP','PlayerP','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:40.861832',NULL,NULL);
INSERT INTO "outbox" VALUES(20,1,1,'tb4svm52','role',0,'PlayerQ','PlayerQ','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:41.113681',NULL,NULL);
INSERT INTO "outbox" VALUES(21,1,1,'2hnxmp45','role',0,'PlayerR','PlayerR','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:41.285948',NULL,NULL);
INSERT INTO "outbox" VALUES(22,1,1,'rj5mpbgj','role',0,'PlayerS','PlayerS','hall: your role','...',NULL,NULL,'2026-12-25 15:55:22.070075','sent',1,0,'2026-12-25 15:55:41.397758',NULL,NULL);
INSERT INTO "outbox" VALUES(23,1,1,'6hs37jzc','newspaper 1',0,NULL,NULL,'','<h>THE MYTHRILL LANTERN</h>
<small>No. 1 · hall · Read by the living, and many of the rest</small>
<hr>
<h>Lord of Slowpokes sleeps through election</h>
The assembly chose nobody, and the executioner went home early.

Nothing was seen all night, which our readers will know better than to find reassuring.

<b>IN OTHER NEWS</b>
<b>The Lord of Slowpokes missed the vote</b>, and in hurrying to it missed the night as well.

<img src="map-1.png">
<small>The Grey Dwarves hold the Hall. Seen inside: the Dragon and both Grey dwarves.</small>

<h>The ballot for turn 2</h>
<li><b>Acceleration</b>. The nominee&#39;s actions come 3 cycles earlier tonight.</li>
<li><b>Yochlol</b>. The nominee is killed outright.</li>
<li><b>Pig in a poke</b>. Any other event, from any pack, by lot.</li>
<li><b>Polymorph</b>. For 3 nights, counting this one, the nominee is a Pig or a Cave monstrosity, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Acceleration</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 15:56 UTC</b>.

<small>The record so far is sealed: seal-1-fa4136def2a206ea4761f1b37b83477c</small>','map-1.png',NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:49.964088',NULL,'23');
INSERT INTO "outbox" VALUES(24,1,1,'qkjhqh6t','report',0,'PlayerA','PlayerA','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.184596',NULL,NULL);
INSERT INTO "outbox" VALUES(25,1,1,'cnfh7h2k','report',0,'PlayerB','PlayerB','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.229556',NULL,NULL);
INSERT INTO "outbox" VALUES(26,1,1,'ctrdkc3m','report',0,'PlayerC','PlayerC','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.277536',NULL,NULL);
INSERT INTO "outbox" VALUES(27,1,1,'d7tg22cp','report',0,'PlayerD','PlayerD','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.365538',NULL,NULL);
INSERT INTO "outbox" VALUES(28,1,1,'j4hrjhrx','report',0,'PlayerE','PlayerE','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.401596',NULL,NULL);
INSERT INTO "outbox" VALUES(29,1,1,'tcbw3qcp','report',0,'PlayerF','PlayerF','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.479533',NULL,NULL);
INSERT INTO "outbox" VALUES(30,1,1,'kczd9jg7','report',0,'PlayerG','PlayerG','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.535186',NULL,NULL);
INSERT INTO "outbox" VALUES(31,1,1,'fh4tdrxh','report',0,'PlayerH','PlayerH','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.565535',NULL,NULL);
INSERT INTO "outbox" VALUES(32,1,1,'35zsd65k','report',0,'PlayerI','PlayerI','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.646477',NULL,NULL);
INSERT INTO "outbox" VALUES(33,1,1,'zhdtwz6n','report',0,'PlayerJ','PlayerJ','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.793491',NULL,NULL);
INSERT INTO "outbox" VALUES(34,1,1,'9g7wx2v7','report',0,'PlayerK','PlayerK','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.869665',NULL,NULL);
INSERT INTO "outbox" VALUES(35,1,1,'hrx4czhn','report',0,'PlayerL','PlayerL','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.921426',NULL,NULL);
INSERT INTO "outbox" VALUES(36,1,1,'gsvfsw79','report',0,'PlayerM','PlayerM','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:50.968654',NULL,NULL);
INSERT INTO "outbox" VALUES(37,1,1,'zcgnc2fj','report',0,'PlayerN','PlayerN','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:51.041460',NULL,NULL);
INSERT INTO "outbox" VALUES(38,1,1,'ctdmtjfc','report',0,'PlayerO','PlayerO','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:51.157490',NULL,NULL);
INSERT INTO "outbox" VALUES(39,1,1,'5szv4x3g','report',0,'PlayerP','PlayerP','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:51.225571',NULL,NULL);
INSERT INTO "outbox" VALUES(40,1,1,'4bgtvqw2','report',0,'PlayerQ','PlayerQ','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:51.277500',NULL,NULL);
INSERT INTO "outbox" VALUES(41,1,1,'sgcmwz2q','report',0,'PlayerR','PlayerR','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:51.366148',NULL,NULL);
INSERT INTO "outbox" VALUES(42,1,1,'775phpzv','report',0,'PlayerS','PlayerS','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:43.525717','sent',1,0,'2026-12-25 15:55:51.421438',NULL,NULL);
INSERT INTO "outbox" VALUES(43,1,1,'crctdkw5','letter receipt',0,'PlayerA','PlayerA','hall: your letter','...',NULL,NULL,'2026-12-25 15:55:52.340039','sent',1,0,'2026-12-25 15:55:53.618378',NULL,NULL);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	account_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	signup TEXT NOT NULL, 
	signed_up_at DATETIME NOT NULL, 
	seat TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT fk_players_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_players_game_id_account_id UNIQUE (game_id, account_id)
);
INSERT INTO "players" VALUES(1,1,'PlayerA','PlayerA','2@1798214118.590385','2026-12-25 15:55:18.590385','1');
INSERT INTO "players" VALUES(2,1,'PlayerB','PlayerB','3@1798214118.764174','2026-12-25 15:55:18.764174','2');
INSERT INTO "players" VALUES(3,1,'PlayerC','PlayerC','4@1798214118.923162','2026-12-25 15:55:18.923162','3');
INSERT INTO "players" VALUES(4,1,'PlayerD','PlayerD','5@1798214119.083960','2026-12-25 15:55:19.083960','4');
INSERT INTO "players" VALUES(5,1,'PlayerE','PlayerE','6@1798214119.327483','2026-12-25 15:55:19.327483','5');
INSERT INTO "players" VALUES(6,1,'PlayerF','PlayerF','7@1798214119.495512','2026-12-25 15:55:19.495512','6');
INSERT INTO "players" VALUES(7,1,'PlayerG','PlayerG','8@1798214119.693306','2026-12-25 15:55:19.693306','7');
INSERT INTO "players" VALUES(8,1,'PlayerH','PlayerH','9@1798214119.889663','2026-12-25 15:55:19.889663','8');
INSERT INTO "players" VALUES(9,1,'PlayerI','PlayerI','10@1798214120.024093','2026-12-25 15:55:20.024093','9');
INSERT INTO "players" VALUES(10,1,'PlayerJ','PlayerJ','11@1798214120.199999','2026-12-25 15:55:20.199999','10');
INSERT INTO "players" VALUES(11,1,'PlayerK','PlayerK','12@1798214120.335055','2026-12-25 15:55:20.335055','11');
INSERT INTO "players" VALUES(12,1,'PlayerL','PlayerL','13@1798214120.472579','2026-12-25 15:55:20.472579','12');
INSERT INTO "players" VALUES(13,1,'PlayerM','PlayerM','14@1798214120.685619','2026-12-25 15:55:20.685619','13');
INSERT INTO "players" VALUES(14,1,'PlayerN','PlayerN','15@1798214120.800556','2026-12-25 15:55:20.800556','14');
INSERT INTO "players" VALUES(15,1,'PlayerO','PlayerO','16@1798214121.041534','2026-12-25 15:55:21.041534','15');
INSERT INTO "players" VALUES(16,1,'PlayerP','PlayerP','17@1798214121.150861','2026-12-25 15:55:21.150861','16');
INSERT INTO "players" VALUES(17,1,'PlayerQ','PlayerQ','18@1798214121.382146','2026-12-25 15:55:21.382146','17');
INSERT INTO "players" VALUES(18,1,'PlayerR','PlayerR','19@1798214121.507862','2026-12-25 15:55:21.507862','18');
INSERT INTO "players" VALUES(19,1,'PlayerS','PlayerS','20@1798214121.700150','2026-12-25 15:55:21.700150','19');
CREATE TABLE readings (
	id INTEGER NOT NULL, 
	turn_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	seat TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	data JSON, 
	void BOOLEAN NOT NULL, 
	CONSTRAINT pk_readings PRIMARY KEY (id), 
	CONSTRAINT fk_readings_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id), 
	CONSTRAINT fk_readings_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id)
);
CREATE TABLE stations (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	account_id TEXT, 
	account_name TEXT, 
	trouble TEXT, 
	CONSTRAINT pk_stations PRIMARY KEY (id), 
	CONSTRAINT uq_stations_name UNIQUE (name)
);
INSERT INTO "stations" VALUES(1,'practice/hall','mod','mod',NULL);
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	scene TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	opened_at DATETIME NOT NULL, 
	deadline DATETIME NOT NULL, 
	editorial TEXT, 
	closed_at DATETIME, 
	closed_by TEXT, 
	rules_version TEXT, 
	orders JSON, 
	rolls JSON, 
	events JSON, 
	result JSON, 
	last_entry_id INTEGER, 
	seal TEXT, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_turns_game_id_scene_number UNIQUE (game_id, scene, number)
);
INSERT INTO "turns" VALUES(1,1,'main',0,'2026-12-25 15:55:22.070075','2026-12-25 15:55:22.070075',NULL,'2026-12-25 15:55:22.070075','host','0.1.0+8aed1c741a77','[]','[["deal","","",0,19,14],["deal","","",1,18,11],["deal","","",2,17,5],["deal","","",3,16,6],["deal","","",4,15,11],["deal","","",5,14,9],["deal","","",6,13,4],["deal","","",7,12,8],["deal","","",8,11,7],["deal","","",9,10,1],["deal","","",10,9,2],["deal","","",11,8,1],["deal","","",12,7,2],["deal","","",13,6,5],["deal","","",14,5,2],["deal","","",15,4,4],["deal","","",16,3,1],["deal","","",17,2,2],["ballot","","",0,6,2],["ballot","","",1,6,5],["ballot","","",2,5,3],["ballot","","",3,14,9]]','[{"kind":"recognized","audience":["10"],"data":{"seat":"11","role":"dwarf"}},{"kind":"recognized","audience":["10"],"data":{"seat":"12","role":"dwarf"}},{"kind":"recognized","audience":["11"],"data":{"seat":"10","role":"dragon"}},{"kind":"recognized","audience":["11"],"data":{"seat":"12","role":"dwarf"}},{"kind":"recognized","audience":["12"],"data":{"seat":"10","role":"dragon"}},{"kind":"recognized","audience":["12"],"data":{"seat":"11","role":"dwarf"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck"],"result":"good.acceleration","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["evil.yochlol","evil.curse","evil.maim","evil.hit","evil.poison","evil.block"],"result":"evil.poison","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.polymorph","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.endowing","good.defense","good.light_of_healing","good.luck","evil.yochlol","evil.curse","evil.maim","evil.hit","evil.block","neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.block_and_defense","neutral.transformation"],"result":"evil.hit","cycle":0,"rule":"ballot"}}]','{"turn":1,"units":{"1":{"seat":"1","role":"drizzt","team":"company","hp":6,"max_hp":6},"2":{"seat":"2","role":"spy","team":"drow","hp":6,"max_hp":6},"3":{"seat":"3","role":"shaman","team":"orcs","hp":5,"max_hp":5},"4":{"seat":"4","role":"brute","team":"orcs","hp":8,"max_hp":8},"5":{"seat":"5","role":"wulfgar","team":"company","hp":8,"max_hp":8},"6":{"seat":"6","role":"mage","team":"drow","hp":5,"max_hp":5},"7":{"seat":"7","role":"chief","team":"orcs","hp":9,"max_hp":9},"8":{"seat":"8","role":"bruenor","team":"company","hp":8,"max_hp":8},"9":{"seat":"9","role":"armorer","team":"drow","hp":7,"max_hp":7},"10":{"seat":"10","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"11":"dwarf","12":"dwarf"},"seen":"inside"},"11":{"seat":"11","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","12":"dwarf"},"seen":"inside"},"12":{"seat":"12","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","11":"dwarf"},"seen":"inside"},"13":{"seat":"13","role":"goblin","team":"orcs","hp":4,"max_hp":4},"14":{"seat":"14","role":"lord","team":"neutrals","hp":10,"max_hp":10},"15":{"seat":"15","role":"priestess","team":"drow","hp":7,"max_hp":7},"16":{"seat":"16","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"17":{"seat":"17","role":"berserker","team":"orcs","hp":7,"max_hp":7},"18":{"seat":"18","role":"regis","team":"company","hp":5,"max_hp":5},"19":{"seat":"19","role":"catti","team":"company","hp":4,"max_hp":4}},"host":"dwarves","ballot":["good.acceleration","evil.hit","evil.poison","neutral.polymorph"],"seats":["1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19"]}',20,'seal-0-8736c94842b9b4e671b516b1dffa26d3');
INSERT INTO "turns" VALUES(2,1,'main',1,'2026-12-25 15:55:22.070075','2026-12-25 15:55:43.525717',NULL,'2026-12-25 15:55:43.525717','host','0.1.0+8aed1c741a77','[]','[["lord.slowpoke/skip","14","",0,100000,38372],["dragon.huge","10","",0,100000,63322],["ballot","","",0,6,2],["ballot","","",1,6,1],["ballot","","",2,5,1],["ballot","","",3,14,12]]','[{"kind":"no_execution","audience":"public","data":{}},{"kind":"incident","audience":"public","data":{"incident":"lord.missed_vote"}},{"kind":"roll","audience":"host","data":{"chance":50.0,"rolled":38.372,"passed":true,"cycle":1,"rule":"lord.slowpoke/skip","actor":"14"}},{"kind":"step","audience":"host","data":{"what":"incident","cycle":1,"rule":"lord.missed_vote","actor":"14"}},{"kind":"sum","audience":"host","data":{"stat":"priestess.magic_field","before":3,"after":3,"cycle":8,"rule":"priestess.magic_field","target":"15"}},{"kind":"roll","audience":"host","data":{"chance":50.0,"rolled":63.322,"passed":false,"cycle":12,"rule":"dragon.huge","actor":"10"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck"],"result":"good.acceleration","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["evil.yochlol","evil.curse","evil.maim","evil.hit","evil.poison","evil.block"],"result":"evil.yochlol","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.pig_in_a_poke","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.endowing","good.defense","good.light_of_healing","good.luck","evil.curse","evil.maim","evil.hit","evil.poison","evil.block","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.polymorph","cycle":12,"rule":"ballot"}}]','{"turn":2,"units":{"1":{"seat":"1","role":"drizzt","team":"company","hp":6,"max_hp":6},"2":{"seat":"2","role":"spy","team":"drow","hp":6,"max_hp":6},"3":{"seat":"3","role":"shaman","team":"orcs","hp":5,"max_hp":5},"4":{"seat":"4","role":"brute","team":"orcs","hp":8,"max_hp":8},"5":{"seat":"5","role":"wulfgar","team":"company","hp":8,"max_hp":8},"6":{"seat":"6","role":"mage","team":"drow","hp":5,"max_hp":5},"7":{"seat":"7","role":"chief","team":"orcs","hp":9,"max_hp":9},"8":{"seat":"8","role":"bruenor","team":"company","hp":8,"max_hp":8},"9":{"seat":"9","role":"armorer","team":"drow","hp":7,"max_hp":7},"10":{"seat":"10","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"11":"dwarf","12":"dwarf"},"seen":"inside"},"11":{"seat":"11","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","12":"dwarf"},"seen":"inside"},"12":{"seat":"12","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","11":"dwarf"},"seen":"inside"},"13":{"seat":"13","role":"goblin","team":"orcs","hp":4,"max_hp":4},"14":{"seat":"14","role":"lord","team":"neutrals","hp":10,"max_hp":10},"15":{"seat":"15","role":"priestess","team":"drow","hp":7,"max_hp":7,"resources":{"priestess.magic_field":3}},"16":{"seat":"16","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"17":{"seat":"17","role":"berserker","team":"orcs","hp":7,"max_hp":7},"18":{"seat":"18","role":"regis","team":"company","hp":5,"max_hp":5},"19":{"seat":"19","role":"catti","team":"company","hp":4,"max_hp":4}},"host":"dwarves","ballot":["good.acceleration","evil.yochlol","neutral.pig_in_a_poke","neutral.polymorph"],"happened":["lord.missed_vote"],"previous":{"1":{"seat":"1","role":"drizzt","team":"company","hp":6,"max_hp":6},"2":{"seat":"2","role":"spy","team":"drow","hp":6,"max_hp":6},"3":{"seat":"3","role":"shaman","team":"orcs","hp":5,"max_hp":5},"4":{"seat":"4","role":"brute","team":"orcs","hp":8,"max_hp":8},"5":{"seat":"5","role":"wulfgar","team":"company","hp":8,"max_hp":8},"6":{"seat":"6","role":"mage","team":"drow","hp":5,"max_hp":5},"7":{"seat":"7","role":"chief","team":"orcs","hp":9,"max_hp":9},"8":{"seat":"8","role":"bruenor","team":"company","hp":8,"max_hp":8},"9":{"seat":"9","role":"armorer","team":"drow","hp":7,"max_hp":7},"10":{"seat":"10","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"11":"dwarf","12":"dwarf"},"seen":"inside"},"11":{"seat":"11","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","12":"dwarf"},"seen":"inside"},"12":{"seat":"12","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","11":"dwarf"},"seen":"inside"},"13":{"seat":"13","role":"goblin","team":"orcs","hp":4,"max_hp":4},"14":{"seat":"14","role":"lord","team":"neutrals","hp":10,"max_hp":10},"15":{"seat":"15","role":"priestess","team":"drow","hp":7,"max_hp":7},"16":{"seat":"16","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"17":{"seat":"17","role":"berserker","team":"orcs","hp":7,"max_hp":7},"18":{"seat":"18","role":"regis","team":"company","hp":5,"max_hp":5},"19":{"seat":"19","role":"catti","team":"company","hp":4,"max_hp":4}},"seats":["1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19"]}',21,'seal-1-fa4136def2a206ea4761f1b37b83477c');
INSERT INTO "turns" VALUES(3,1,'main',2,'2026-12-25 15:55:43.525717','2026-12-27 15:56:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_games_station_id ON games (station_id);
CREATE INDEX ix_errands_status ON errands (status);
CREATE INDEX ix_journal_game_id_time ON journal (game_id, time);
CREATE INDEX ix_journal_station_id_kind ON journal (station_id, kind);
CREATE INDEX ix_letters_game_id ON letters (game_id);
CREATE INDEX ix_outbox_game_id_label ON outbox (game_id, label);
CREATE INDEX ix_outbox_station_id_status ON outbox (station_id, status);
CREATE INDEX ix_readings_entry_id ON readings (entry_id);
CREATE INDEX ix_readings_turn_id ON readings (turn_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('errands',4);
COMMIT;
