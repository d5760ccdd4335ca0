BEGIN TRANSACTION;
CREATE TABLE clock (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1,1798214160015599);
CREATE TABLE closed_inboxes (account TEXT PRIMARY KEY);
CREATE TABLE locks (thread TEXT PRIMARY KEY);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author TEXT NOT NULL, recipient TEXT NOT NULL,
    time INTEGER NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "messages" VALUES(1,'mod','PlayerA',1798214146977745,'hall: your role #jw59znqt','...',0);
INSERT INTO "messages" VALUES(2,'mod','PlayerB',1798214147077652,'hall: your role #jw44krg9','...',0);
INSERT INTO "messages" VALUES(3,'mod','PlayerC',1798214147122384,'hall: your role #hz7jk22r','...',0);
INSERT INTO "messages" VALUES(4,'mod','PlayerD',1798214147257494,'hall: your role #727pkx4s','...',0);
INSERT INTO "messages" VALUES(5,'mod','PlayerE',1798214147425723,'hall: your role #cmqcczrg','...',0);
INSERT INTO "messages" VALUES(6,'mod','PlayerF',1798214147537781,'hall: your role #5cvqhwjc','...',0);
INSERT INTO "messages" VALUES(7,'mod','PlayerG',1798214147625863,'hall: your role #d93x4gtt','...',0);
INSERT INTO "messages" VALUES(8,'mod','PlayerH',1798214147658307,'hall: your role #ckh5kb2b','...',0);
INSERT INTO "messages" VALUES(9,'mod','PlayerI',1798214147690273,'hall: your role #ktqsbnzn','...',0);
INSERT INTO "messages" VALUES(10,'mod','PlayerJ',1798214147748510,'hall: your role #5gtzkqzp','...',0);
INSERT INTO "messages" VALUES(11,'mod','PlayerK',1798214147837621,'hall: your role #gqgj3t9p','...',0);
INSERT INTO "messages" VALUES(12,'mod','PlayerL',1798214147900225,'hall: your role #f2b6dg7v','...',0);
INSERT INTO "messages" VALUES(13,'mod','PlayerM',1798214148025663,'hall: your role #m2d2c55w','...',0);
INSERT INTO "messages" VALUES(14,'mod','PlayerN',1798214148140578,'hall: your role #wmz97f9s','...',0);
INSERT INTO "messages" VALUES(15,'mod','PlayerO',1798214148201468,'hall: your role #ktvz44gh','...',0);
INSERT INTO "messages" VALUES(16,'mod','PlayerP',1798214148229968,'hall: your role #shdcdkn5','...',0);
INSERT INTO "messages" VALUES(17,'mod','PlayerQ',1798214148280797,'hall: your role #mnw7x6jq','...',0);
INSERT INTO "messages" VALUES(18,'mod','PlayerR',1798214148369764,'hall: your role #k4t6cbhf','...',0);
INSERT INTO "messages" VALUES(19,'mod','PlayerS',1798214148541397,'hall: your role #dt9mrkmh','...',0);
INSERT INTO "messages" VALUES(20,'mod','PlayerA',1798214155297671,'hall: your report of night 1 #b5n5p237','...',0);
INSERT INTO "messages" VALUES(21,'mod','PlayerB',1798214155349492,'hall: your report of night 1 #wnbcvwtg','...',0);
INSERT INTO "messages" VALUES(22,'mod','PlayerC',1798214155517656,'hall: your report of night 1 #qdmbfknj','...',0);
INSERT INTO "messages" VALUES(23,'mod','PlayerD',1798214155555400,'hall: your report of night 1 #gqd37w9q','...',0);
INSERT INTO "messages" VALUES(24,'mod','PlayerE',1798214155609957,'hall: your report of night 1 #sdw9gn96','...',0);
INSERT INTO "messages" VALUES(25,'mod','PlayerF',1798214155682430,'hall: your report of night 1 #dnnmr5wd','...',0);
INSERT INTO "messages" VALUES(26,'mod','PlayerG',1798214155737806,'hall: your report of night 1 #49xzrd33','...',0);
INSERT INTO "messages" VALUES(27,'mod','PlayerH',1798214155793980,'hall: your report of night 1 #f7c64z4x','...',0);
INSERT INTO "messages" VALUES(28,'mod','PlayerI',1798214155841737,'hall: your report of night 1 #zq9s6kk3','...',0);
INSERT INTO "messages" VALUES(29,'mod','PlayerJ',1798214155895209,'hall: your report of night 1 #rmr79c6k','...',0);
INSERT INTO "messages" VALUES(30,'mod','PlayerK',1798214155965839,'hall: your report of night 1 #jqtzzhrq','...',0);
INSERT INTO "messages" VALUES(31,'mod','PlayerL',1798214156025638,'hall: your report of night 1 #7ggg66z6','...',0);
INSERT INTO "messages" VALUES(32,'mod','PlayerM',1798214156075874,'hall: your report of night 1 #d4m7mzvk','...',0);
INSERT INTO "messages" VALUES(33,'mod','PlayerN',1798214156089983,'hall: your report of night 1 #nk3f9k7r','...',0);
INSERT INTO "messages" VALUES(34,'mod','PlayerO',1798214156115782,'hall: your report of night 1 #fhhnc2t2','...',0);
INSERT INTO "messages" VALUES(35,'mod','PlayerP',1798214156166967,'hall: your report of night 1 #52nbqfss','...',0);
INSERT INTO "messages" VALUES(36,'mod','PlayerQ',1798214156254317,'hall: your report of night 1 #fvrjnsxg','...',0);
INSERT INTO "messages" VALUES(37,'mod','PlayerR',1798214156357101,'hall: your report of night 1 #kbdjphwq','...',0);
INSERT INTO "messages" VALUES(38,'mod','PlayerS',1798214156421597,'hall: your report of night 1 #7x4wnb9w','...',0);
INSERT INTO "messages" VALUES(39,'PlayerA','mod',1798214157464269,'','letter to Gnome: kept since the old days',0);
INSERT INTO "messages" VALUES(40,'mod','PlayerA',1798214160015599,'hall: your letter #ztz3cz2s','...',0);
CREATE TABLE names (account TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thread TEXT NOT NULL, author TEXT NOT NULL,
    time INTEGER NOT NULL, edited INTEGER, body TEXT NOT NULL, images TEXT NOT NULL
);
INSERT INTO "posts" VALUES(1,'1','mod',1798214123153725,NULL,'<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>Sign-ups are open</h>
Post <b>/in</b> to play, or <b>/out</b> if you change your mind. There are seats for 10 to 19. Make sure that you can receive private messages: your role comes by one.

<small>The dice are fixed by a secret key, to be revealed at the end so that anyone can replay the game. Its hash is sha256-12016105db43d15932d0e5f6f3ed0a2417e07a163bace0f1cc846a8f7135ed90</small>
<small>#fwc5tt5m</small>','');
INSERT INTO "posts" VALUES(2,'1','PlayerA',1798214123594253,NULL,'/in','');
INSERT INTO "posts" VALUES(3,'1','PlayerB',1798214123749819,NULL,'/in','');
INSERT INTO "posts" VALUES(4,'1','PlayerC',1798214123849839,NULL,'/in','');
INSERT INTO "posts" VALUES(5,'1','PlayerD',1798214123978791,NULL,'/in','');
INSERT INTO "posts" VALUES(6,'1','PlayerE',1798214124158063,NULL,'/in','');
INSERT INTO "posts" VALUES(7,'1','PlayerF',1798214124318902,NULL,'/in','');
INSERT INTO "posts" VALUES(8,'1','PlayerG',1798214124522352,NULL,'/in','');
INSERT INTO "posts" VALUES(9,'1','PlayerH',1798214124790439,NULL,'/in','');
INSERT INTO "posts" VALUES(10,'1','PlayerI',1798214124974985,NULL,'/in','');
INSERT INTO "posts" VALUES(11,'1','PlayerJ',1798214125128642,NULL,'/in','');
INSERT INTO "posts" VALUES(12,'1','PlayerK',1798214125334414,NULL,'/in','');
INSERT INTO "posts" VALUES(13,'1','PlayerL',1798214125468014,NULL,'/in','');
INSERT INTO "posts" VALUES(14,'1','PlayerM',1798214125544671,NULL,'/in','');
INSERT INTO "posts" VALUES(15,'1','PlayerN',1798214125684582,NULL,'/in','');
INSERT INTO "posts" VALUES(16,'1','PlayerO',1798214125884065,NULL,'/in','');
INSERT INTO "posts" VALUES(17,'1','PlayerP',1798214126137809,NULL,'/in','');
INSERT INTO "posts" VALUES(18,'1','PlayerQ',1798214126348107,NULL,'/in','');
INSERT INTO "posts" VALUES(19,'1','PlayerR',1798214126650386,NULL,'/in','');
INSERT INTO "posts" VALUES(20,'1','PlayerS',1798214126851793,NULL,'/in','');
INSERT INTO "posts" VALUES(21,'1','mod',1798214146448680,NULL,'<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS
<small>#97cb6xb9</small>','');
INSERT INTO "posts" VALUES(22,'1','mod',1798214146774012,NULL,'<h>THE MYTHRILL LANTERN</h>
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

<small>The record so far is sealed: seal-0-5e97f17bb07d1012258cdeb46d54971b</small>
<small>#nn94xmnd</small>','');
INSERT INTO "posts" VALUES(23,'1','mod',1798214155119850,NULL,'<h>THE MYTHRILL LANTERN</h>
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

<small>The record so far is sealed: seal-1-738cffb16d0df159146c2350473f4eaa</small>
<small>#kfwhfnmn</small>','');
CREATE INDEX posts_by_time ON posts (thread, time);
CREATE INDEX messages_by_recipient ON messages (recipient);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('posts',23);
INSERT INTO "sqlite_sequence" VALUES('messages',40);
COMMIT;
