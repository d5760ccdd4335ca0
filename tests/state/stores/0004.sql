BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE concerns (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT NOT NULL, 
	urgent BOOLEAN NOT NULL, 
	passing BOOLEAN NOT NULL, 
	secret BOOLEAN NOT NULL, 
	raised_at DATETIME NOT NULL, 
	told_at DATETIME, 
	CONSTRAINT pk_concerns PRIMARY KEY (id), 
	CONSTRAINT uq_concerns_game_id_key UNIQUE (game_id, "key"), 
	CONSTRAINT fk_concerns_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE errands (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	station_id INTEGER NOT NULL, 
	game_id INTEGER, 
	kind TEXT NOT NULL, 
	turn INTEGER, 
	status TEXT NOT NULL, 
	error TEXT, details JSON, answer JSON, 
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
	dealt_to JSON, last_message_id INTEGER DEFAULT '0' NOT NULL, arrangement JSON, withdrawn JSON, postponed_rules JSON, paused_at DATETIME, resumes_at DATETIME, lulls JSON, former_threads JSON, front_page TEXT, recovery JSON, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_station_id FOREIGN KEY(station_id) REFERENCES stations (id), 
	CONSTRAINT uq_games_name UNIQUE (name)
);
INSERT INTO "games" VALUES(1,'hall',1,'1','mythrill','{"rules_files":{},"house_rules":{},"without":[],"last_turn":20,"stalemate":"host","first_execution":1,"ties":"lot","failed_actions_spend":true,"blocks_stop_own_cycle":false,"deaths":"after_healing","newspaper_targets":true,"incidents":true,"roster":[]}','{"language":"en","zone":"UTC","deadline":{"zone":null,"skips_weekends":false,"length":"P2D"},"night_deadline":null,"scene_deadline":{},"approval":null,"maps":"image","outage":"PT30M","letters":"approve","votes":{"edited":"counts","deleted":"stands","count_every_posts":25,"count_every":"PT0S","request_gap":"PT10M"},"seats":{"cap":null},"attendance":{"confirm_within":null,"longest_leave":"P7D","prod_after":null,"prod_wait":"P1D","silent_after":"P3D","silent_turns":2,"remind_before":null,"post_cap":null,"post_minimum":null,"flag_posts":true,"goodbye_posts":1,"night_talk":false,"digest_every":"PT1H"}}','2b9b49a8fdae31892f50df0fdd6cd5c744ce3acf64840b45b3cd167b847c7dc5','playing','2026-12-31 03:26:55.860475',NULL,'2026-12-31 03:26:57.521567','2026-12-31 03:26:57.791064',NULL,NULL,'[{"seat":"1","account":"PlayerA","name":"PlayerA","signup":"2@1798687616.459214"},{"seat":"2","account":"PlayerB","name":"PlayerB","signup":"3@1798687616.469423"},{"seat":"3","account":"PlayerC","name":"PlayerC","signup":"4@1798687616.476887"},{"seat":"4","account":"PlayerD","name":"PlayerD","signup":"5@1798687616.485426"},{"seat":"5","account":"PlayerE","name":"PlayerE","signup":"6@1798687616.494417"},{"seat":"6","account":"PlayerF","name":"PlayerF","signup":"7@1798687616.503052"},{"seat":"7","account":"PlayerG","name":"PlayerG","signup":"8@1798687616.511151"},{"seat":"8","account":"PlayerH","name":"PlayerH","signup":"9@1798687616.518453"},{"seat":"9","account":"PlayerI","name":"PlayerI","signup":"10@1798687616.526263"},{"seat":"10","account":"PlayerJ","name":"PlayerJ","signup":"11@1798687616.533507"},{"seat":"11","account":"PlayerK","name":"PlayerK","signup":"12@1798687616.541148"},{"seat":"12","account":"PlayerL","name":"PlayerL","signup":"13@1798687616.550306"},{"seat":"13","account":"PlayerM","name":"PlayerM","signup":"14@1798687616.557323"},{"seat":"14","account":"PlayerN","name":"PlayerN","signup":"15@1798687616.564255"},{"seat":"15","account":"PlayerO","name":"PlayerO","signup":"16@1798687616.571657"},{"seat":"16","account":"PlayerP","name":"PlayerP","signup":"17@1798687616.578524"},{"seat":"17","account":"PlayerQ","name":"PlayerQ","signup":"18@1798687616.586334"},{"seat":"18","account":"PlayerR","name":"PlayerR","signup":"19@1798687616.593164"},{"seat":"19","account":"PlayerS","name":"PlayerS","signup":"20@1798687616.600004"}]',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'0793ff01667b7c62b4cebe6e7ce60d3aec815c45b05a9e396ccccd1cc81c41d1',NULL);
CREATE TABLE hosts (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	account_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	since DATETIME NOT NULL, 
	asked JSON, 
	CONSTRAINT pk_hosts PRIMARY KEY (id), 
	CONSTRAINT uq_hosts_game_id_account_id UNIQUE (game_id, account_id), 
	CONSTRAINT fk_hosts_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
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
	body TEXT NOT NULL, thread TEXT, 
	CONSTRAINT pk_journal PRIMARY KEY (id), 
	CONSTRAINT fk_journal_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_journal_station_id FOREIGN KEY(station_id) REFERENCES stations (id)
);
INSERT INTO "journal" VALUES(1,1,1,'post','2@1798687616.459214','PlayerA','PlayerA','2026-12-31 03:26:56.459214',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(2,1,1,'post','3@1798687616.469423','PlayerB','PlayerB','2026-12-31 03:26:56.469423',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(3,1,1,'post','4@1798687616.476887','PlayerC','PlayerC','2026-12-31 03:26:56.476887',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(4,1,1,'post','5@1798687616.485426','PlayerD','PlayerD','2026-12-31 03:26:56.485426',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(5,1,1,'post','6@1798687616.494417','PlayerE','PlayerE','2026-12-31 03:26:56.494417',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(6,1,1,'post','7@1798687616.503052','PlayerF','PlayerF','2026-12-31 03:26:56.503052',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(7,1,1,'post','8@1798687616.511151','PlayerG','PlayerG','2026-12-31 03:26:56.511151',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(8,1,1,'post','9@1798687616.518453','PlayerH','PlayerH','2026-12-31 03:26:56.518453',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(9,1,1,'post','10@1798687616.526263','PlayerI','PlayerI','2026-12-31 03:26:56.526263',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(10,1,1,'post','11@1798687616.533507','PlayerJ','PlayerJ','2026-12-31 03:26:56.533507',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(11,1,1,'post','12@1798687616.541148','PlayerK','PlayerK','2026-12-31 03:26:56.541148',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(12,1,1,'post','13@1798687616.550306','PlayerL','PlayerL','2026-12-31 03:26:56.550306',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(13,1,1,'post','14@1798687616.557323','PlayerM','PlayerM','2026-12-31 03:26:56.557323',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(14,1,1,'post','15@1798687616.564255','PlayerN','PlayerN','2026-12-31 03:26:56.564255',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(15,1,1,'post','16@1798687616.571657','PlayerO','PlayerO','2026-12-31 03:26:56.571657',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(16,1,1,'post','17@1798687616.578524','PlayerP','PlayerP','2026-12-31 03:26:56.578524',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(17,1,1,'post','18@1798687616.586334','PlayerQ','PlayerQ','2026-12-31 03:26:56.586334',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(18,1,1,'post','19@1798687616.593164','PlayerR','PlayerR','2026-12-31 03:26:56.593164',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(19,1,1,'post','20@1798687616.600004','PlayerS','PlayerS','2026-12-31 03:26:56.600004',NULL,'2026-12-31 03:26:56.630243','','','/in',NULL);
INSERT INTO "journal" VALUES(20,1,1,'command','','','host','2026-12-31 03:26:56.630243',NULL,'2026-12-31 03:26:56.630243','','','game start',NULL);
INSERT INTO "journal" VALUES(21,1,1,'command','','','host','2026-12-31 03:26:57.791064',NULL,'2026-12-31 03:26:57.791064','','','night close 1',NULL);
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
	post_id TEXT, image_text TEXT, caused_by TEXT, thread TEXT, url TEXT, parts JSON, not_before DATETIME, carried_by TEXT, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_outbox_station_id FOREIGN KEY(station_id) REFERENCES stations (id), 
	CONSTRAINT uq_outbox_reference UNIQUE (reference)
);
INSERT INTO "outbox" VALUES(1,1,1,'d7k726qd','sign-ups',0,NULL,NULL,'','<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>Sign-ups are open</h>
Post <b>/in</b> to play, or <b>/out</b> if you change your mind. There are seats for 10 to 19; whoever comes later waits in line for one. To be only a substitute, post <b>/in as reserve</b>. Make sure that you can receive private messages: your role comes by one.

Each turn lasts 2 days.

<small>The dice are fixed by a secret key, to be revealed at the end so that anyone can replay the game. Its hash is sha256-2f77d56c7a2eb20b1ea449cf2c1fb61d6acd3be0d05f09f6700db783283864db</small>',NULL,NULL,'2026-12-31 03:26:55.860475','sent',1,0,'2026-12-31 03:26:56.409951',NULL,'1',NULL,NULL,'1','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(2,1,1,'d9qhxq6p','entrants',1,NULL,NULL,'','<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.509580',NULL,'21',NULL,NULL,'1','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(3,1,1,'g2xzrgfv','opening',0,NULL,NULL,'','<h>THE MYTHRILL LANTERN</h>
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
<li><b>Defense</b>. Nothing can harm the nominee tonight.</li>
<li><b>Yochlol</b>. The nominee is killed outright.</li>
<li><b>Poison</b>. Everyone is poisoned.</li>
<li><b>Sick fantasy</b>. One of the host&#39;s own inventions, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Defense</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Saturday 2 January 2027, 03:27 UTC (2 days left)</b>.

Each turn lasts 2 days. Anonymous letters wait for the host&#39;s approval.

<small>The record so far is sealed: seal-0-359a3d50a4c41a77eaca5ff9d873be31</small>
<small>The hash of the dice key: sha256-2f77d56c7a2eb20b1ea449cf2c1fb61d6acd3be0d05f09f6700db783283864db</small>','map-0.png',NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.518918',NULL,'22','<code>Mythrill Hall
Before the first night · Hosts: Grey Dwarves

In the Hall:
  Dragon (Grey Dwarves)
  Grey dwarf (Grey Dwarves)
  Grey dwarf (Grey Dwarves)
In the caverns:
  Chief (Orcs)
  Shaman (Orcs)
  Berserker (Orcs)
  Brute (Orcs)
  Goblin (Orcs)
  High Priestess (Drow)
  Armorer (Drow)
  Spy (Drow)
  Mage (Drow)
  Bruenor (Company)
  Drizzt (Company)
  Wulfgar (Company)
  Catti-brie (Company)
  Regis (Company)
  Lord of Slowpokes (Neutrals)
  Illithid (Neutrals)
The graveyard:</code>',NULL,'1','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(4,1,1,'9khz55s7','role',0,'PlayerA','PlayerA','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.583870',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(5,1,1,'76j6kr7v','role',0,'PlayerB','PlayerB','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.591020',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(6,1,1,'x2jf2rx9','role',0,'PlayerC','PlayerC','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.596981',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(7,1,1,'9z65fmrb','role',0,'PlayerD','PlayerD','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.602901',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(8,1,1,'mhtxwpvf','role',0,'PlayerE','PlayerE','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.609012',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(9,1,1,'n9cz4h29','role',0,'PlayerF','PlayerF','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.615024',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(10,1,1,'b2qnwz3b','role',0,'PlayerG','PlayerG','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.620842',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,1,1,'wtrpcm4r','role',0,'PlayerH','PlayerH','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.628679',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(12,1,1,'rv434pwx','role',0,'PlayerI','PlayerI','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.635383',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(13,1,1,'gxnkzj6w','role',0,'PlayerJ','PlayerJ','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.641573',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(14,1,1,'kdzmkwcg','role',0,'PlayerK','PlayerK','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.648112',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(15,1,1,'62br4rn5','role',0,'PlayerL','PlayerL','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.654709',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(16,1,1,'z7qc6jr3','role',0,'PlayerM','PlayerM','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.661447',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(17,1,1,'dkcsnx6m','role',0,'PlayerN','PlayerN','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.668098',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(18,1,1,'vbb6svmv','role',0,'PlayerO','PlayerO','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.674585',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(19,1,1,'h46t952c','role',0,'PlayerP','PlayerP','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.680992',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(20,1,1,'db5vbd9h','role',0,'PlayerQ','PlayerQ','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.687297',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(21,1,1,'ddf35mbh','role',0,'PlayerR','PlayerR','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.694501',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(22,1,1,'2fcjxbkr','role',0,'PlayerS','PlayerS','hall: your role','...',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.701424',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(23,1,1,'64s3jct7','opening post''s update',1,NULL,NULL,'','<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>How the game stands</h>
<b>Night 1</b> ends on <b>Saturday 2 January 2027, 03:27 UTC (2 days left as of 31 December, 03:26)</b>.

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS

<b>The story so far:</b> the opening and the rules (post 22)

<small>The bot keeps this post current. The dice are fixed by a secret key, to be revealed at the end, so that anyone can replay the game. Its hash is sha256-2f77d56c7a2eb20b1ea449cf2c1fb61d6acd3be0d05f09f6700db783283864db</small>',NULL,NULL,'2026-12-31 03:26:56.630243','sent',1,0,'2026-12-31 03:26:57.577465',NULL,'1',NULL,NULL,'1','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(24,1,1,'pfjtcbpk','newspaper 1',0,NULL,NULL,'','<h>THE MYTHRILL LANTERN</h>
<small>No. 1 · hall · Read by the living, and many of the rest</small>
<hr>
<h>Lord of Slowpokes sleeps through election</h>
The assembly chose nobody, and the executioner went home early.

Nothing was seen all night, which our readers will know better than to find reassuring.

<b>IN OTHER NEWS</b>
<b>The Lord of Slowpokes missed the vote</b>, and in hurrying to it missed the night as well.

Some things are too big to hide. This paper can reveal that <b>PlayerB</b> is the <b>Dragon</b>.

<img src="map-1.png">
<small>The Grey Dwarves hold the Hall. Seen inside: the Dragon and both Grey dwarves.</small>

<h>The ballot for turn 2</h>
<li><b>Resurrection or healing</b>. A dead nominee returns, or a living one is fully healed, at the end of the night.</li>
<li><b>Maim</b>. The nominee loses one action and one passive for good, by lot.</li>
<li><b>Hit</b>. The nominee takes 5 melee damage.</li>
<li><b>Sick fantasy</b>. One of the host&#39;s own inventions, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Resurrection or healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Saturday 2 January 2027, 03:27 UTC (2 days left)</b>.

<small>The record so far is sealed: seal-1-cec4016ca0e586dedd6fe870ea1c83bd</small>','map-1.png',NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.143165',NULL,'23','<code>Mythrill Hall
After night 1 · Hosts: Grey Dwarves

In the Hall:
  Dragon (Grey Dwarves)
  Grey dwarf (Grey Dwarves)
  Grey dwarf (Grey Dwarves)
In the caverns:
  Chief (Orcs)
  Shaman (Orcs)
  Berserker (Orcs)
  Brute (Orcs)
  Goblin (Orcs)
  High Priestess (Drow)
  Armorer (Drow)
  Spy (Drow)
  Mage (Drow)
  Bruenor (Company)
  Drizzt (Company)
  Wulfgar (Company)
  Catti-brie (Company)
  Regis (Company)
  Lord of Slowpokes (Neutrals)
  Illithid (Neutrals)
The graveyard:</code>',NULL,'1','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(25,1,1,'zp56hd4s','report',0,'PlayerA','PlayerA','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.201721',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(26,1,1,'rv3xxqcg','report',0,'PlayerB','PlayerB','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.211653',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(27,1,1,'5vfcf66c','report',0,'PlayerC','PlayerC','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.219636',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(28,1,1,'h75f5q2p','report',0,'PlayerD','PlayerD','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.227364',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(29,1,1,'qkghgtxf','report',0,'PlayerE','PlayerE','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.234690',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(30,1,1,'9c9vvz2p','report',0,'PlayerF','PlayerF','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.241440',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(31,1,1,'zbsqnrnr','report',0,'PlayerG','PlayerG','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.248753',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(32,1,1,'mmxq49xq','report',0,'PlayerH','PlayerH','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.256073',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(33,1,1,'hbkcsqv9','report',0,'PlayerI','PlayerI','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.263005',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(34,1,1,'pf2g3km2','report',0,'PlayerJ','PlayerJ','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.269747',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(35,1,1,'sk4ghwvb','report',0,'PlayerK','PlayerK','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.276420',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(36,1,1,'d5w2fm7m','report',0,'PlayerL','PlayerL','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.282848',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(37,1,1,'55bvgsth','report',0,'PlayerM','PlayerM','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.289396',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(38,1,1,'cd5x7cgs','report',0,'PlayerN','PlayerN','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.296043',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(39,1,1,'6czsgg3r','report',0,'PlayerO','PlayerO','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.303658',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(40,1,1,'wxvsdmx7','report',0,'PlayerP','PlayerP','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.310289',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(41,1,1,'r2hj2ps4','report',0,'PlayerQ','PlayerQ','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.316877',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(42,1,1,'4sw5f43h','report',0,'PlayerR','PlayerR','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.323406',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(43,1,1,'fmtnrz72','report',0,'PlayerS','PlayerS','hall: your report of night 1','...',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.329879',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(44,1,1,'z3sfb35h','opening post''s update',1,NULL,NULL,'','<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>How the game stands</h>
<b>Night 2</b> ends on <b>Saturday 2 January 2027, 03:27 UTC (2 days left as of 31 December, 03:26)</b>.

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS

<b>The story so far:</b> the opening and the rules (post 22) · night 1 (post 23)

<small>The bot keeps this post current. The dice are fixed by a secret key, to be revealed at the end, so that anyone can replay the game. Its hash is sha256-2f77d56c7a2eb20b1ea449cf2c1fb61d6acd3be0d05f09f6700db783283864db</small>',NULL,NULL,'2026-12-31 03:26:57.791064','sent',1,0,'2026-12-31 03:26:58.193311',NULL,'1',NULL,NULL,'1','',NULL,NULL,NULL);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	account_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	signup TEXT NOT NULL, 
	signed_up_at DATETIME NOT NULL, 
	seat TEXT, nicknames JSON, predecessors JSON, seated_at DATETIME, leaving_since DATETIME, confirmed_at DATETIME, away_from DATETIME, away_until DATETIME, prods JSON, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT fk_players_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_players_game_id_account_id UNIQUE (game_id, account_id)
);
INSERT INTO "players" VALUES(1,1,'PlayerA','PlayerA','2@1798687616.459214','2026-12-31 03:26:56.459214','1',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(2,1,'PlayerB','PlayerB','3@1798687616.469423','2026-12-31 03:26:56.469423','2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(3,1,'PlayerC','PlayerC','4@1798687616.476887','2026-12-31 03:26:56.476887','3',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(4,1,'PlayerD','PlayerD','5@1798687616.485426','2026-12-31 03:26:56.485426','4',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(5,1,'PlayerE','PlayerE','6@1798687616.494417','2026-12-31 03:26:56.494417','5',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(6,1,'PlayerF','PlayerF','7@1798687616.503052','2026-12-31 03:26:56.503052','6',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(7,1,'PlayerG','PlayerG','8@1798687616.511151','2026-12-31 03:26:56.511151','7',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(8,1,'PlayerH','PlayerH','9@1798687616.518453','2026-12-31 03:26:56.518453','8',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(9,1,'PlayerI','PlayerI','10@1798687616.526263','2026-12-31 03:26:56.526263','9',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(10,1,'PlayerJ','PlayerJ','11@1798687616.533507','2026-12-31 03:26:56.533507','10',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(11,1,'PlayerK','PlayerK','12@1798687616.541148','2026-12-31 03:26:56.541148','11',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(12,1,'PlayerL','PlayerL','13@1798687616.550306','2026-12-31 03:26:56.550306','12',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(13,1,'PlayerM','PlayerM','14@1798687616.557323','2026-12-31 03:26:56.557323','13',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(14,1,'PlayerN','PlayerN','15@1798687616.564255','2026-12-31 03:26:56.564255','14',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(15,1,'PlayerO','PlayerO','16@1798687616.571657','2026-12-31 03:26:56.571657','15',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(16,1,'PlayerP','PlayerP','17@1798687616.578524','2026-12-31 03:26:56.578524','16',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(17,1,'PlayerQ','PlayerQ','18@1798687616.586334','2026-12-31 03:26:56.586334','17',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(18,1,'PlayerR','PlayerR','19@1798687616.593164','2026-12-31 03:26:56.593164','18',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(19,1,'PlayerS','PlayerS','20@1798687616.600004','2026-12-31 03:26:56.600004','19',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE questions (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	status TEXT NOT NULL, referral JSON, 
	CONSTRAINT pk_questions PRIMARY KEY (id), 
	CONSTRAINT fk_questions_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id), 
	CONSTRAINT fk_questions_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE readings (
	id INTEGER NOT NULL, 
	turn_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	seat TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	data JSON, 
	void BOOLEAN NOT NULL, words TEXT DEFAULT '' NOT NULL, basis TEXT, guess BOOLEAN DEFAULT 0 NOT NULL, announced BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_readings PRIMARY KEY (id), 
	CONSTRAINT fk_readings_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id), 
	CONSTRAINT fk_readings_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id)
);
CREATE TABLE receipts (
	id INTEGER NOT NULL, 
	turn_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	seat TEXT NOT NULL, 
	body TEXT NOT NULL, round_id INTEGER, 
	CONSTRAINT pk_receipts PRIMARY KEY (id), 
	CONSTRAINT fk_receipts_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id), 
	CONSTRAINT fk_receipts_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
);
CREATE TABLE reserves (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	account_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	signup TEXT NOT NULL, 
	signed_up_at DATETIME NOT NULL, 
	only_as_substitute BOOLEAN NOT NULL, 
	CONSTRAINT pk_reserves PRIMARY KEY (id), 
	CONSTRAINT uq_reserves_game_id_account_id UNIQUE (game_id, account_id), 
	CONSTRAINT fk_reserves_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	scene TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	seats JSON NOT NULL, 
	first_turn INTEGER NOT NULL, 
	last_turn INTEGER, 
	is_due BOOLEAN NOT NULL, 
	heralded_by TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	deadline DATETIME NOT NULL, 
	reminded_at DATETIME, 
	reopened_at DATETIME, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE side_threads (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	purpose TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	url TEXT NOT NULL, 
	latest_post_at DATETIME, 
	CONSTRAINT pk_side_threads PRIMARY KEY (id), 
	CONSTRAINT fk_side_threads_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_side_threads_game_id_purpose UNIQUE (game_id, purpose)
);
CREATE TABLE stations (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	account_id TEXT, 
	account_name TEXT, 
	trouble TEXT, troubled_since DATETIME, alerted_at DATETIME, ledger JSON, 
	CONSTRAINT pk_stations PRIMARY KEY (id), 
	CONSTRAINT uq_stations_name UNIQUE (name)
);
INSERT INTO "stations" VALUES(1,'practice/hall','mod','mod',NULL,NULL,NULL,NULL);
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
	seal TEXT, rules_settings JSON, rewritten_at DATETIME, reminded_at DATETIME, held_until DATETIME, close_asked_at DATETIME, reopened_to TEXT, reopened_at DATETIME, runs_its_course BOOLEAN, dice_key TEXT, letters JSON, shuffles INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_turns_game_id_scene_number UNIQUE (game_id, scene, number)
);
INSERT INTO "turns" VALUES(1,1,'main',0,'2026-12-31 03:26:56.630243','2026-12-31 03:26:56.630243',NULL,'2026-12-31 03:26:56.630243','host','0.1.0+8aed1c741a77','[]','[["deal","","",0,19,12],["deal","","",1,18,1],["deal","","",2,17,3],["deal","","",3,16,12],["deal","","",4,15,15],["deal","","",5,14,4],["deal","","",6,13,6],["deal","","",7,12,5],["deal","","",8,11,7],["deal","","",9,10,8],["deal","","",10,9,9],["deal","","",11,8,5],["deal","","",12,7,6],["deal","","",13,6,6],["deal","","",14,5,1],["deal","","",15,4,4],["deal","","",16,3,1],["deal","","",17,2,2],["ballot","","",0,6,4],["ballot","","",1,6,5],["ballot","","",2,5,2],["ballot","","",3,14,6]]','[{"kind":"recognized","audience":["15"],"data":{"seat":"17","role":"dwarf"}},{"kind":"recognized","audience":["15"],"data":{"seat":"2","role":"dragon"}},{"kind":"recognized","audience":["17"],"data":{"seat":"15","role":"dwarf"}},{"kind":"recognized","audience":["17"],"data":{"seat":"2","role":"dragon"}},{"kind":"recognized","audience":["2"],"data":{"seat":"15","role":"dwarf"}},{"kind":"recognized","audience":["2"],"data":{"seat":"17","role":"dwarf"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck"],"result":"good.defense","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["evil.yochlol","evil.curse","evil.maim","evil.hit","evil.poison","evil.block"],"result":"evil.poison","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.sick_fantasy","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.light_of_healing","good.luck","evil.yochlol","evil.curse","evil.maim","evil.hit","evil.block","neutral.pig_in_a_poke","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"evil.yochlol","cycle":0,"rule":"ballot"}}]','{"turn":1,"units":{"1":{"seat":"1","role":"mage","team":"drow","hp":5,"max_hp":5},"2":{"seat":"2","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"15":"dwarf","17":"dwarf"},"seen":"inside"},"3":{"seat":"3","role":"chief","team":"orcs","hp":9,"max_hp":9},"4":{"seat":"4","role":"wulfgar","team":"company","hp":8,"max_hp":8},"5":{"seat":"5","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"6":{"seat":"6","role":"berserker","team":"orcs","hp":7,"max_hp":7},"7":{"seat":"7","role":"priestess","team":"drow","hp":7,"max_hp":7},"8":{"seat":"8","role":"goblin","team":"orcs","hp":4,"max_hp":4},"9":{"seat":"9","role":"bruenor","team":"company","hp":8,"max_hp":8},"10":{"seat":"10","role":"catti","team":"company","hp":4,"max_hp":4},"11":{"seat":"11","role":"lord","team":"neutrals","hp":10,"max_hp":10},"12":{"seat":"12","role":"armorer","team":"drow","hp":7,"max_hp":7},"13":{"seat":"13","role":"drizzt","team":"company","hp":6,"max_hp":6},"14":{"seat":"14","role":"regis","team":"company","hp":5,"max_hp":5},"15":{"seat":"15","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"2":"dragon","17":"dwarf"},"seen":"inside"},"16":{"seat":"16","role":"spy","team":"drow","hp":6,"max_hp":6},"17":{"seat":"17","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"2":"dragon","15":"dwarf"},"seen":"inside"},"18":{"seat":"18","role":"brute","team":"orcs","hp":8,"max_hp":8},"19":{"seat":"19","role":"shaman","team":"orcs","hp":5,"max_hp":5}},"host":"dwarves","ballot":["good.defense","evil.yochlol","evil.poison","neutral.sick_fantasy"],"seats":["1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19"]}',20,'seal-0-359a3d50a4c41a77eaca5ff9d873be31',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "turns" VALUES(2,1,'main',1,'2026-12-31 03:26:56.630243','2026-12-31 03:26:57.791064',NULL,'2026-12-31 03:26:57.791064','host','0.1.0+8aed1c741a77','[]','[["lord.slowpoke/skip","11","",0,100000,80813],["dragon.huge","2","",0,100000,19839],["ballot","","",0,6,1],["ballot","","",1,6,3],["ballot","","",2,5,2],["ballot","","",3,14,8]]','[{"kind":"no_execution","audience":"public","data":{}},{"kind":"incident","audience":"public","data":{"incident":"lord.missed_vote"}},{"kind":"unmasked","audience":"public","data":{"seat":"2","role":"dragon"}},{"kind":"roll","audience":"host","data":{"chance":50.0,"rolled":80.813,"passed":false,"cycle":1,"rule":"lord.slowpoke/skip","actor":"11"}},{"kind":"step","audience":"host","data":{"what":"incident","cycle":1,"rule":"lord.missed_vote","actor":"11"}},{"kind":"sum","audience":"host","data":{"stat":"priestess.magic_field","before":3,"after":3,"cycle":8,"rule":"priestess.magic_field","target":"7"}},{"kind":"roll","audience":"host","data":{"chance":50.0,"rolled":19.839,"passed":true,"cycle":12,"rule":"dragon.huge","actor":"2"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck"],"result":"good.resurrection","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["evil.yochlol","evil.curse","evil.maim","evil.hit","evil.poison","evil.block"],"result":"evil.maim","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.sick_fantasy","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck","evil.yochlol","evil.curse","evil.hit","evil.poison","evil.block","neutral.pig_in_a_poke","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"evil.hit","cycle":12,"rule":"ballot"}}]','{"turn":2,"units":{"1":{"seat":"1","role":"mage","team":"drow","hp":5,"max_hp":5},"2":{"seat":"2","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"15":"dwarf","17":"dwarf"},"seen":"inside","named":true},"3":{"seat":"3","role":"chief","team":"orcs","hp":9,"max_hp":9},"4":{"seat":"4","role":"wulfgar","team":"company","hp":8,"max_hp":8},"5":{"seat":"5","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"6":{"seat":"6","role":"berserker","team":"orcs","hp":7,"max_hp":7},"7":{"seat":"7","role":"priestess","team":"drow","hp":7,"max_hp":7,"resources":{"priestess.magic_field":3}},"8":{"seat":"8","role":"goblin","team":"orcs","hp":4,"max_hp":4},"9":{"seat":"9","role":"bruenor","team":"company","hp":8,"max_hp":8},"10":{"seat":"10","role":"catti","team":"company","hp":4,"max_hp":4},"11":{"seat":"11","role":"lord","team":"neutrals","hp":10,"max_hp":10},"12":{"seat":"12","role":"armorer","team":"drow","hp":7,"max_hp":7},"13":{"seat":"13","role":"drizzt","team":"company","hp":6,"max_hp":6},"14":{"seat":"14","role":"regis","team":"company","hp":5,"max_hp":5},"15":{"seat":"15","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"2":"dragon","17":"dwarf"},"seen":"inside"},"16":{"seat":"16","role":"spy","team":"drow","hp":6,"max_hp":6},"17":{"seat":"17","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"2":"dragon","15":"dwarf"},"seen":"inside"},"18":{"seat":"18","role":"brute","team":"orcs","hp":8,"max_hp":8},"19":{"seat":"19","role":"shaman","team":"orcs","hp":5,"max_hp":5}},"host":"dwarves","ballot":["good.resurrection","evil.maim","evil.hit","neutral.sick_fantasy"],"happened":["lord.missed_vote","dragon.huge"],"previous":{"1":{"seat":"1","role":"mage","team":"drow","hp":5,"max_hp":5},"2":{"seat":"2","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"15":"dwarf","17":"dwarf"},"seen":"inside"},"3":{"seat":"3","role":"chief","team":"orcs","hp":9,"max_hp":9},"4":{"seat":"4","role":"wulfgar","team":"company","hp":8,"max_hp":8},"5":{"seat":"5","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"6":{"seat":"6","role":"berserker","team":"orcs","hp":7,"max_hp":7},"7":{"seat":"7","role":"priestess","team":"drow","hp":7,"max_hp":7},"8":{"seat":"8","role":"goblin","team":"orcs","hp":4,"max_hp":4},"9":{"seat":"9","role":"bruenor","team":"company","hp":8,"max_hp":8},"10":{"seat":"10","role":"catti","team":"company","hp":4,"max_hp":4},"11":{"seat":"11","role":"lord","team":"neutrals","hp":10,"max_hp":10},"12":{"seat":"12","role":"armorer","team":"drow","hp":7,"max_hp":7},"13":{"seat":"13","role":"drizzt","team":"company","hp":6,"max_hp":6},"14":{"seat":"14","role":"regis","team":"company","hp":5,"max_hp":5},"15":{"seat":"15","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"2":"dragon","17":"dwarf"},"seen":"inside"},"16":{"seat":"16","role":"spy","team":"drow","hp":6,"max_hp":6},"17":{"seat":"17","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"2":"dragon","15":"dwarf"},"seen":"inside"},"18":{"seat":"18","role":"brute","team":"orcs","hp":8,"max_hp":8},"19":{"seat":"19","role":"shaman","team":"orcs","hp":5,"max_hp":5}},"seats":["1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19"]}',21,'seal-1-cec4016ca0e586dedd6fe870ea1c83bd',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]',0);
INSERT INTO "turns" VALUES(3,1,'main',2,'2026-12-31 03:26:57.791064','2027-01-02 03:27:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
CREATE INDEX ix_games_station_id ON games (station_id);
CREATE INDEX ix_errands_status ON errands (status);
CREATE INDEX ix_journal_game_id_time ON journal (game_id, time);
CREATE INDEX ix_journal_station_id_kind ON journal (station_id, kind);
CREATE INDEX ix_letters_game_id ON letters (game_id);
CREATE INDEX ix_outbox_game_id_label ON outbox (game_id, label);
CREATE INDEX ix_outbox_station_id_status ON outbox (station_id, status);
CREATE INDEX ix_readings_entry_id ON readings (entry_id);
CREATE INDEX ix_readings_turn_id ON readings (turn_id);
CREATE INDEX ix_receipts_turn_id ON receipts (turn_id);
CREATE INDEX ix_journal_game_id_id ON journal (game_id, id) WHERE kind = 'message';
CREATE INDEX ix_journal_station_id_kind_key ON journal (station_id, kind, "key") WHERE kind = 'message';
CREATE INDEX ix_questions_game_id ON questions (game_id);
CREATE INDEX ix_rounds_game_id ON rounds (game_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('errands',3);
COMMIT;
