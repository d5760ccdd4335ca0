BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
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
	dealt_to JSON, last_message_id INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_station_id FOREIGN KEY(station_id) REFERENCES stations (id), 
	CONSTRAINT uq_games_name UNIQUE (name)
);
INSERT INTO "games" VALUES(1,'hall',1,'1','mythrill','{"rules_files":{},"house_rules":{},"without":[],"last_turn":20,"stalemate":"host","first_execution":1,"ties":"lot","failed_actions_spend":true,"blocks_stop_own_cycle":false,"deaths":"after_healing","newspaper_targets":true,"incidents":true,"roster":[]}','{"language":"en","zone":"UTC","turn_length":"P2D","night_length":null,"maps":"image","outage":"PT30M","letters":"approve","votes":{"edited":"counts","deleted":"stands","count_every_posts":25,"count_every":"PT0S","request_gap":"PT10M"}}','220e486fad094ff414ba35c5d70d6e349de440ae1b88a310fc48b6bf232d9743','playing','2026-12-25 15:55:17.386000',NULL,'2026-12-25 15:55:55.119850','2026-12-25 15:55:58.048373',NULL,NULL,'[{"seat":"1","account":"PlayerA","name":"PlayerA","signup":"2@1798214123.594253"},{"seat":"2","account":"PlayerB","name":"PlayerB","signup":"3@1798214123.749819"},{"seat":"3","account":"PlayerC","name":"PlayerC","signup":"4@1798214123.849839"},{"seat":"4","account":"PlayerD","name":"PlayerD","signup":"5@1798214123.978791"},{"seat":"5","account":"PlayerE","name":"PlayerE","signup":"6@1798214124.158063"},{"seat":"6","account":"PlayerF","name":"PlayerF","signup":"7@1798214124.318902"},{"seat":"7","account":"PlayerG","name":"PlayerG","signup":"8@1798214124.522352"},{"seat":"8","account":"PlayerH","name":"PlayerH","signup":"9@1798214124.790439"},{"seat":"9","account":"PlayerI","name":"PlayerI","signup":"10@1798214124.974985"},{"seat":"10","account":"PlayerJ","name":"PlayerJ","signup":"11@1798214125.128642"},{"seat":"11","account":"PlayerK","name":"PlayerK","signup":"12@1798214125.334414"},{"seat":"12","account":"PlayerL","name":"PlayerL","signup":"13@1798214125.468014"},{"seat":"13","account":"PlayerM","name":"PlayerM","signup":"14@1798214125.544671"},{"seat":"14","account":"PlayerN","name":"PlayerN","signup":"15@1798214125.684582"},{"seat":"15","account":"PlayerO","name":"PlayerO","signup":"16@1798214125.884065"},{"seat":"16","account":"PlayerP","name":"PlayerP","signup":"17@1798214126.137809"},{"seat":"17","account":"PlayerQ","name":"PlayerQ","signup":"18@1798214126.348107"},{"seat":"18","account":"PlayerR","name":"PlayerR","signup":"19@1798214126.650386"},{"seat":"19","account":"PlayerS","name":"PlayerS","signup":"20@1798214126.851793"}]',22);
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
INSERT INTO "journal" VALUES(1,1,1,'post','2@1798214123.594253','PlayerA','PlayerA','2026-12-25 15:55:23.594253',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(2,1,1,'post','3@1798214123.749819','PlayerB','PlayerB','2026-12-25 15:55:23.749819',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(3,1,1,'post','4@1798214123.849839','PlayerC','PlayerC','2026-12-25 15:55:23.849839',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(4,1,1,'post','5@1798214123.978791','PlayerD','PlayerD','2026-12-25 15:55:23.978791',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(5,1,1,'post','6@1798214124.158063','PlayerE','PlayerE','2026-12-25 15:55:24.158063',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(6,1,1,'post','7@1798214124.318902','PlayerF','PlayerF','2026-12-25 15:55:24.318902',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(7,1,1,'post','8@1798214124.522352','PlayerG','PlayerG','2026-12-25 15:55:24.522352',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(8,1,1,'post','9@1798214124.790439','PlayerH','PlayerH','2026-12-25 15:55:24.790439',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(9,1,1,'post','10@1798214124.974985','PlayerI','PlayerI','2026-12-25 15:55:24.974985',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(10,1,1,'post','11@1798214125.128642','PlayerJ','PlayerJ','2026-12-25 15:55:25.128642',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(11,1,1,'post','12@1798214125.334414','PlayerK','PlayerK','2026-12-25 15:55:25.334414',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(12,1,1,'post','13@1798214125.468014','PlayerL','PlayerL','2026-12-25 15:55:25.468014',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(13,1,1,'post','14@1798214125.544671','PlayerM','PlayerM','2026-12-25 15:55:25.544671',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(14,1,1,'post','15@1798214125.684582','PlayerN','PlayerN','2026-12-25 15:55:25.684582',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(15,1,1,'post','16@1798214125.884065','PlayerO','PlayerO','2026-12-25 15:55:25.884065',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(16,1,1,'post','17@1798214126.137809','PlayerP','PlayerP','2026-12-25 15:55:26.137809',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(17,1,1,'post','18@1798214126.348107','PlayerQ','PlayerQ','2026-12-25 15:55:26.348107',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(18,1,1,'post','19@1798214126.650386','PlayerR','PlayerR','2026-12-25 15:55:26.650386',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(19,1,1,'post','20@1798214126.851793','PlayerS','PlayerS','2026-12-25 15:55:26.851793',NULL,'2026-12-25 15:55:29.624418','','','/in',NULL);
INSERT INTO "journal" VALUES(20,1,1,'command','','','host','2026-12-25 15:55:29.624418',NULL,'2026-12-25 15:55:29.624418','','','game start',NULL);
INSERT INTO "journal" VALUES(21,1,1,'command','','','host','2026-12-25 15:55:49.522735',NULL,'2026-12-25 15:55:49.522735','','','night close 1',NULL);
INSERT INTO "journal" VALUES(22,1,1,'message','39','PlayerA','PlayerA','2026-12-25 15:55:57.464269',NULL,'2026-12-25 15:55:58.048373','','','letter to Gnome: kept since the old days',NULL);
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
	post_id TEXT, image_text TEXT, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_outbox_station_id FOREIGN KEY(station_id) REFERENCES stations (id), 
	CONSTRAINT uq_outbox_reference UNIQUE (reference)
);
INSERT INTO "outbox" VALUES(1,1,1,'fwc5tt5m','sign-ups',0,NULL,NULL,'','<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>Sign-ups are open</h>
Post <b>/in</b> to play, or <b>/out</b> if you change your mind. There are seats for 10 to 19. Make sure that you can receive private messages: your role comes by one.

<small>The dice are fixed by a secret key, to be revealed at the end so that anyone can replay the game. Its hash is sha256-12016105db43d15932d0e5f6f3ed0a2417e07a163bace0f1cc846a8f7135ed90</small>',NULL,NULL,'2026-12-25 15:55:17.386000','sent',1,0,'2026-12-25 15:55:23.050541',NULL,'1',NULL);
INSERT INTO "outbox" VALUES(2,1,1,'97cb6xb9','entrants',1,NULL,NULL,'','<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:46.285396',NULL,'21',NULL);
INSERT INTO "outbox" VALUES(3,1,1,'nn94xmnd','opening',0,NULL,NULL,'','<h>THE MYTHRILL LANTERN</h>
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
<li><b>Light of healing</b>. Everyone heals 1 hp.</li>
<li><b>Maim</b>. The nominee loses one action and one passive for good, by lot.</li>
<li><b>Hit</b>. The nominee takes 5 melee damage.</li>
<li><b>Sick fantasy</b>. One of the host&#39;s own inventions, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Light of healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 15:56 UTC</b>.

Each turn lasts 2 days. Anonymous letters wait for the host&#39;s approval.

<small>The record so far is sealed: seal-0-5e97f17bb07d1012258cdeb46d54971b</small>','map-0.png',NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:46.698200',NULL,'22','<code>Mythrill Hall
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
The graveyard:</code>');
INSERT INTO "outbox" VALUES(4,1,1,'jw59znqt','role',0,'PlayerA','PlayerA','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:46.925568',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(5,1,1,'jw44krg9','role',0,'PlayerB','PlayerB','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.012451',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(6,1,1,'hz7jk22r','role',0,'PlayerC','PlayerC','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.102141',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(7,1,1,'727pkx4s','role',0,'PlayerD','PlayerD','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.185952',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(8,1,1,'cmqcczrg','role',0,'PlayerE','PlayerE','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.341821',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(9,1,1,'5cvqhwjc','role',0,'PlayerF','PlayerF','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.508192',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(10,1,1,'d93x4gtt','role',0,'PlayerG','PlayerG','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.593911',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,1,1,'ckh5kb2b','role',0,'PlayerH','PlayerH','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.642053',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(12,1,1,'ktqsbnzn','role',0,'PlayerI','PlayerI','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.674168',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(13,1,1,'5gtzkqzp','role',0,'PlayerJ','PlayerJ','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.729521',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(14,1,1,'gqgj3t9p','role',0,'PlayerK','PlayerK','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.799725',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(15,1,1,'f2b6dg7v','role',0,'PlayerL','PlayerL','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.873715',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(16,1,1,'m2d2c55w','role',0,'PlayerM','PlayerM','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:47.962697',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(17,1,1,'wmz97f9s','role',0,'PlayerN','PlayerN','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:48.094852',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(18,1,1,'ktvz44gh','role',0,'PlayerO','PlayerO','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:48.182103',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(19,1,1,'shdcdkn5','role',0,'PlayerP','PlayerP','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:48.218691',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(20,1,1,'mnw7x6jq','role',0,'PlayerQ','PlayerQ','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:48.253520',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(21,1,1,'k4t6cbhf','role',0,'PlayerR','PlayerR','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:48.337614',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(22,1,1,'dt9mrkmh','role',0,'PlayerS','PlayerS','hall: your role','...',NULL,NULL,'2026-12-25 15:55:29.624418','sent',1,0,'2026-12-25 15:55:48.450125',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(23,1,1,'kfwhfnmn','newspaper 1',0,NULL,NULL,'','<h>THE MYTHRILL LANTERN</h>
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
<li><b>Resurrection or healing</b>. A dead nominee returns, or a living one is fully healed, at the end of the night.</li>
<li><b>Curse</b>. The nominee takes 2 magic damage, and is frightened and poisoned. The Priestess also loses 7% Power, and the Illithid 2 psi.</li>
<li><b>Hit</b>. The nominee takes 5 melee damage.</li>
<li><b>Transformation</b>. Tonight damage heals the nominee, and healing hurts them.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Resurrection or healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 15:56 UTC</b>.

<small>The record so far is sealed: seal-1-738cffb16d0df159146c2350473f4eaa</small>','map-1.png',NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.102081',NULL,'23','<code>Mythrill Hall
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
The graveyard:</code>');
INSERT INTO "outbox" VALUES(24,1,1,'b5n5p237','report',0,'PlayerA','PlayerA','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.246162',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(25,1,1,'wnbcvwtg','report',0,'PlayerB','PlayerB','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.334340',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(26,1,1,'qdmbfknj','report',0,'PlayerC','PlayerC','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.415413',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(27,1,1,'gqd37w9q','report',0,'PlayerD','PlayerD','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.537892',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(28,1,1,'sdw9gn96','report',0,'PlayerE','PlayerE','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.589789',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(29,1,1,'dnnmr5wd','report',0,'PlayerF','PlayerF','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.647079',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(30,1,1,'49xzrd33','report',0,'PlayerG','PlayerG','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.713667',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(31,1,1,'f7c64z4x','report',0,'PlayerH','PlayerH','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.778086',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(32,1,1,'zq9s6kk3','report',0,'PlayerI','PlayerI','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.831154',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(33,1,1,'rmr79c6k','report',0,'PlayerJ','PlayerJ','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.883371',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(34,1,1,'jqtzzhrq','report',0,'PlayerK','PlayerK','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:55.945634',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(35,1,1,'7ggg66z6','report',0,'PlayerL','PlayerL','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.003937',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(36,1,1,'d4m7mzvk','report',0,'PlayerM','PlayerM','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.064310',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(37,1,1,'nk3f9k7r','report',0,'PlayerN','PlayerN','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.080941',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(38,1,1,'fhhnc2t2','report',0,'PlayerO','PlayerO','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.103905',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(39,1,1,'52nbqfss','report',0,'PlayerP','PlayerP','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.152999',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(40,1,1,'fvrjnsxg','report',0,'PlayerQ','PlayerQ','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.198292',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(41,1,1,'kbdjphwq','report',0,'PlayerR','PlayerR','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.307066',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(42,1,1,'7x4wnb9w','report',0,'PlayerS','PlayerS','hall: your report of night 1','...',NULL,NULL,'2026-12-25 15:55:49.522735','sent',1,0,'2026-12-25 15:55:56.401147',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(43,1,1,'ztz3cz2s','letter receipt',0,'PlayerA','PlayerA','hall: your letter','...',NULL,NULL,'2026-12-25 15:55:58.048373','sent',1,0,'2026-12-25 15:55:59.954497',NULL,NULL,NULL);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	account_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	signup TEXT NOT NULL, 
	signed_up_at DATETIME NOT NULL, 
	seat TEXT, nicknames JSON, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT fk_players_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_players_game_id_account_id UNIQUE (game_id, account_id)
);
INSERT INTO "players" VALUES(1,1,'PlayerA','PlayerA','2@1798214123.594253','2026-12-25 15:55:23.594253','1',NULL);
INSERT INTO "players" VALUES(2,1,'PlayerB','PlayerB','3@1798214123.749819','2026-12-25 15:55:23.749819','2',NULL);
INSERT INTO "players" VALUES(3,1,'PlayerC','PlayerC','4@1798214123.849839','2026-12-25 15:55:23.849839','3',NULL);
INSERT INTO "players" VALUES(4,1,'PlayerD','PlayerD','5@1798214123.978791','2026-12-25 15:55:23.978791','4',NULL);
INSERT INTO "players" VALUES(5,1,'PlayerE','PlayerE','6@1798214124.158063','2026-12-25 15:55:24.158063','5',NULL);
INSERT INTO "players" VALUES(6,1,'PlayerF','PlayerF','7@1798214124.318902','2026-12-25 15:55:24.318902','6',NULL);
INSERT INTO "players" VALUES(7,1,'PlayerG','PlayerG','8@1798214124.522352','2026-12-25 15:55:24.522352','7',NULL);
INSERT INTO "players" VALUES(8,1,'PlayerH','PlayerH','9@1798214124.790439','2026-12-25 15:55:24.790439','8',NULL);
INSERT INTO "players" VALUES(9,1,'PlayerI','PlayerI','10@1798214124.974985','2026-12-25 15:55:24.974985','9',NULL);
INSERT INTO "players" VALUES(10,1,'PlayerJ','PlayerJ','11@1798214125.128642','2026-12-25 15:55:25.128642','10',NULL);
INSERT INTO "players" VALUES(11,1,'PlayerK','PlayerK','12@1798214125.334414','2026-12-25 15:55:25.334414','11',NULL);
INSERT INTO "players" VALUES(12,1,'PlayerL','PlayerL','13@1798214125.468014','2026-12-25 15:55:25.468014','12',NULL);
INSERT INTO "players" VALUES(13,1,'PlayerM','PlayerM','14@1798214125.544671','2026-12-25 15:55:25.544671','13',NULL);
INSERT INTO "players" VALUES(14,1,'PlayerN','PlayerN','15@1798214125.684582','2026-12-25 15:55:25.684582','14',NULL);
INSERT INTO "players" VALUES(15,1,'PlayerO','PlayerO','16@1798214125.884065','2026-12-25 15:55:25.884065','15',NULL);
INSERT INTO "players" VALUES(16,1,'PlayerP','PlayerP','17@1798214126.137809','2026-12-25 15:55:26.137809','16',NULL);
INSERT INTO "players" VALUES(17,1,'PlayerQ','PlayerQ','18@1798214126.348107','2026-12-25 15:55:26.348107','17',NULL);
INSERT INTO "players" VALUES(18,1,'PlayerR','PlayerR','19@1798214126.650386','2026-12-25 15:55:26.650386','18',NULL);
INSERT INTO "players" VALUES(19,1,'PlayerS','PlayerS','20@1798214126.851793','2026-12-25 15:55:26.851793','19',NULL);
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
	body TEXT NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY (id), 
	CONSTRAINT fk_receipts_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id), 
	CONSTRAINT fk_receipts_entry_id FOREIGN KEY(entry_id) REFERENCES journal (id)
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
	seal TEXT, rules_settings JSON, rewritten_at DATETIME, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_turns_game_id_scene_number UNIQUE (game_id, scene, number)
);
INSERT INTO "turns" VALUES(1,1,'main',0,'2026-12-25 15:55:29.624418','2026-12-25 15:55:29.624418',NULL,'2026-12-25 15:55:29.624418','host','0.1.0+8aed1c741a77','[]','[["deal","","",0,19,18],["deal","","",1,18,15],["deal","","",2,17,14],["deal","","",3,16,16],["deal","","",4,15,6],["deal","","",5,14,2],["deal","","",6,13,7],["deal","","",7,12,8],["deal","","",8,11,9],["deal","","",9,10,1],["deal","","",10,9,4],["deal","","",11,8,7],["deal","","",12,7,5],["deal","","",13,6,5],["deal","","",14,5,4],["deal","","",15,4,3],["deal","","",16,3,1],["deal","","",17,2,2],["ballot","","",0,6,5],["ballot","","",1,6,3],["ballot","","",2,5,2],["ballot","","",3,14,8]]','[{"kind":"recognized","audience":["10"],"data":{"seat":"17","role":"dwarf"}},{"kind":"recognized","audience":["10"],"data":{"seat":"6","role":"dwarf"}},{"kind":"recognized","audience":["17"],"data":{"seat":"10","role":"dragon"}},{"kind":"recognized","audience":["17"],"data":{"seat":"6","role":"dwarf"}},{"kind":"recognized","audience":["6"],"data":{"seat":"10","role":"dragon"}},{"kind":"recognized","audience":["6"],"data":{"seat":"17","role":"dwarf"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck"],"result":"good.light_of_healing","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["evil.yochlol","evil.curse","evil.maim","evil.hit","evil.poison","evil.block"],"result":"evil.maim","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.sick_fantasy","cycle":0,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.luck","evil.yochlol","evil.curse","evil.hit","evil.poison","evil.block","neutral.pig_in_a_poke","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"evil.hit","cycle":0,"rule":"ballot"}}]','{"turn":1,"units":{"1":{"seat":"1","role":"lord","team":"neutrals","hp":10,"max_hp":10},"2":{"seat":"2","role":"wulfgar","team":"company","hp":8,"max_hp":8},"3":{"seat":"3","role":"drizzt","team":"company","hp":6,"max_hp":6},"4":{"seat":"4","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"5":{"seat":"5","role":"berserker","team":"orcs","hp":7,"max_hp":7},"6":{"seat":"6","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","17":"dwarf"},"seen":"inside"},"7":{"seat":"7","role":"priestess","team":"drow","hp":7,"max_hp":7},"8":{"seat":"8","role":"spy","team":"drow","hp":6,"max_hp":6},"9":{"seat":"9","role":"bruenor","team":"company","hp":8,"max_hp":8},"10":{"seat":"10","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"6":"dwarf","17":"dwarf"},"seen":"inside"},"11":{"seat":"11","role":"brute","team":"orcs","hp":8,"max_hp":8},"12":{"seat":"12","role":"catti","team":"company","hp":4,"max_hp":4},"13":{"seat":"13","role":"armorer","team":"drow","hp":7,"max_hp":7},"14":{"seat":"14","role":"mage","team":"drow","hp":5,"max_hp":5},"15":{"seat":"15","role":"goblin","team":"orcs","hp":4,"max_hp":4},"16":{"seat":"16","role":"shaman","team":"orcs","hp":5,"max_hp":5},"17":{"seat":"17","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"6":"dwarf","10":"dragon"},"seen":"inside"},"18":{"seat":"18","role":"regis","team":"company","hp":5,"max_hp":5},"19":{"seat":"19","role":"chief","team":"orcs","hp":9,"max_hp":9}},"host":"dwarves","ballot":["good.light_of_healing","evil.maim","evil.hit","neutral.sick_fantasy"],"seats":["1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19"]}',20,'seal-0-5e97f17bb07d1012258cdeb46d54971b',NULL,NULL);
INSERT INTO "turns" VALUES(2,1,'main',1,'2026-12-25 15:55:29.624418','2026-12-25 15:55:49.522735',NULL,'2026-12-25 15:55:49.522735','host','0.1.0+8aed1c741a77','[]','[["lord.slowpoke/skip","1","",0,100000,60329],["dragon.huge","10","",0,100000,56362],["ballot","","",0,6,1],["ballot","","",1,6,4],["ballot","","",2,5,5],["ballot","","",3,14,7]]','[{"kind":"no_execution","audience":"public","data":{}},{"kind":"incident","audience":"public","data":{"incident":"lord.missed_vote"}},{"kind":"roll","audience":"host","data":{"chance":50.0,"rolled":60.329,"passed":false,"cycle":1,"rule":"lord.slowpoke/skip","actor":"1"}},{"kind":"step","audience":"host","data":{"what":"incident","cycle":1,"rule":"lord.missed_vote","actor":"1"}},{"kind":"sum","audience":"host","data":{"stat":"priestess.magic_field","before":3,"after":3,"cycle":8,"rule":"priestess.magic_field","target":"7"}},{"kind":"roll","audience":"host","data":{"chance":50.0,"rolled":56.362,"passed":false,"cycle":12,"rule":"dragon.huge","actor":"10"}},{"kind":"lot","audience":"host","data":{"among":["good.resurrection","good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck"],"result":"good.resurrection","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["evil.yochlol","evil.curse","evil.maim","evil.hit","evil.poison","evil.block"],"result":"evil.hit","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense","neutral.transformation"],"result":"neutral.transformation","cycle":12,"rule":"ballot"}},{"kind":"lot","audience":"host","data":{"among":["good.acceleration","good.endowing","good.defense","good.light_of_healing","good.luck","evil.yochlol","evil.curse","evil.maim","evil.poison","evil.block","neutral.pig_in_a_poke","neutral.sick_fantasy","neutral.polymorph","neutral.block_and_defense"],"result":"evil.curse","cycle":12,"rule":"ballot"}}]','{"turn":2,"units":{"1":{"seat":"1","role":"lord","team":"neutrals","hp":10,"max_hp":10},"2":{"seat":"2","role":"wulfgar","team":"company","hp":8,"max_hp":8},"3":{"seat":"3","role":"drizzt","team":"company","hp":6,"max_hp":6},"4":{"seat":"4","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"5":{"seat":"5","role":"berserker","team":"orcs","hp":7,"max_hp":7},"6":{"seat":"6","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","17":"dwarf"},"seen":"inside"},"7":{"seat":"7","role":"priestess","team":"drow","hp":7,"max_hp":7,"resources":{"priestess.magic_field":3}},"8":{"seat":"8","role":"spy","team":"drow","hp":6,"max_hp":6},"9":{"seat":"9","role":"bruenor","team":"company","hp":8,"max_hp":8},"10":{"seat":"10","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"6":"dwarf","17":"dwarf"},"seen":"inside"},"11":{"seat":"11","role":"brute","team":"orcs","hp":8,"max_hp":8},"12":{"seat":"12","role":"catti","team":"company","hp":4,"max_hp":4},"13":{"seat":"13","role":"armorer","team":"drow","hp":7,"max_hp":7},"14":{"seat":"14","role":"mage","team":"drow","hp":5,"max_hp":5},"15":{"seat":"15","role":"goblin","team":"orcs","hp":4,"max_hp":4},"16":{"seat":"16","role":"shaman","team":"orcs","hp":5,"max_hp":5},"17":{"seat":"17","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"6":"dwarf","10":"dragon"},"seen":"inside"},"18":{"seat":"18","role":"regis","team":"company","hp":5,"max_hp":5},"19":{"seat":"19","role":"chief","team":"orcs","hp":9,"max_hp":9}},"host":"dwarves","ballot":["good.resurrection","evil.curse","evil.hit","neutral.transformation"],"happened":["lord.missed_vote"],"previous":{"1":{"seat":"1","role":"lord","team":"neutrals","hp":10,"max_hp":10},"2":{"seat":"2","role":"wulfgar","team":"company","hp":8,"max_hp":8},"3":{"seat":"3","role":"drizzt","team":"company","hp":6,"max_hp":6},"4":{"seat":"4","role":"illithid","team":"neutrals","hp":4,"max_hp":4},"5":{"seat":"5","role":"berserker","team":"orcs","hp":7,"max_hp":7},"6":{"seat":"6","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"10":"dragon","17":"dwarf"},"seen":"inside"},"7":{"seat":"7","role":"priestess","team":"drow","hp":7,"max_hp":7},"8":{"seat":"8","role":"spy","team":"drow","hp":6,"max_hp":6},"9":{"seat":"9","role":"bruenor","team":"company","hp":8,"max_hp":8},"10":{"seat":"10","role":"dragon","team":"dwarves","hp":15,"max_hp":15,"inside":true,"knows":{"6":"dwarf","17":"dwarf"},"seen":"inside"},"11":{"seat":"11","role":"brute","team":"orcs","hp":8,"max_hp":8},"12":{"seat":"12","role":"catti","team":"company","hp":4,"max_hp":4},"13":{"seat":"13","role":"armorer","team":"drow","hp":7,"max_hp":7},"14":{"seat":"14","role":"mage","team":"drow","hp":5,"max_hp":5},"15":{"seat":"15","role":"goblin","team":"orcs","hp":4,"max_hp":4},"16":{"seat":"16","role":"shaman","team":"orcs","hp":5,"max_hp":5},"17":{"seat":"17","role":"dwarf","team":"dwarves","hp":6,"max_hp":6,"inside":true,"knows":{"6":"dwarf","10":"dragon"},"seen":"inside"},"18":{"seat":"18","role":"regis","team":"company","hp":5,"max_hp":5},"19":{"seat":"19","role":"chief","team":"orcs","hp":9,"max_hp":9}},"seats":["1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19"]}',21,'seal-1-738cffb16d0df159146c2350473f4eaa',NULL,NULL);
INSERT INTO "turns" VALUES(3,1,'main',2,'2026-12-25 15:55:49.522735','2026-12-27 15:56:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('errands',4);
COMMIT;
