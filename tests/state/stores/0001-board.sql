BEGIN TRANSACTION;
CREATE TABLE clock (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1,1798214153645801);
CREATE TABLE locks (thread TEXT PRIMARY KEY);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author TEXT NOT NULL, recipient TEXT NOT NULL,
    time INTEGER NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "messages" VALUES(1,'mod','PlayerA',1798214138069640,'hall: your role #rc5mhppf','...',0);
INSERT INTO "messages" VALUES(2,'mod','PlayerB',1798214138285716,'hall: your role #gpx5p4hg','...',0);
INSERT INTO "messages" VALUES(3,'mod','PlayerC',1798214138461937,'hall: your role #32vqcxgd','...',0);
INSERT INTO "messages" VALUES(4,'mod','PlayerD',1798214138550086,'hall: your role #5g7xm5w6','...',0);
INSERT INTO "messages" VALUES(5,'mod','PlayerE',1798214138834525,'hall: your role #bwpj57pw','...',0);
INSERT INTO "messages" VALUES(6,'mod','PlayerF',1798214138981803,'hall: your role #64m3sfbv','...',0);
INSERT INTO "messages" VALUES(7,'mod','PlayerG',1798214139142496,'hall: your role #bbgx59b9','...',0);
INSERT INTO "messages" VALUES(8,'mod','PlayerH',1798214139394161,'hall: your role #6rnvwrpv','...',0);
INSERT INTO "messages" VALUES(9,'mod','PlayerI',1798214139714233,'hall: your role #cjvp6gfx','...',0);
INSERT INTO "messages" VALUES(10,'mod','PlayerJ',1798214139993867,'hall: your role #wsf2gdvn','...',0);
INSERT INTO "messages" VALUES(11,'mod','PlayerK',1798214140050696,'hall: your role #269sw57g','...',0);
INSERT INTO "messages" VALUES(12,'mod','PlayerL',1798214140213924,'hall: your role #5cxvz5xw','...',0);
INSERT INTO "messages" VALUES(13,'mod','PlayerM',1798214140366471,'hall: your role #czm4vfc6','...',0);
INSERT INTO "messages" VALUES(14,'mod','PlayerN',1798214140506187,'hall: your role #xv596vwt','...',0);
INSERT INTO "messages" VALUES(15,'mod','PlayerO',1798214140742456,'hall: your role #2d7srcbq','...',0);
INSERT INTO "messages" VALUES(16,'mod','PlayerP',1798214141009765,'hall: your role #q2fcmtx7','...',0);
INSERT INTO "messages" VALUES(17,'mod','PlayerQ',1798214141183905,'hall: your role #tb4svm52','...',0);
INSERT INTO "messages" VALUES(18,'mod','PlayerR',1798214141353542,'hall: your role #2hnxmp45','...',0);
INSERT INTO "messages" VALUES(19,'mod','PlayerS',1798214141445620,'hall: your role #rj5mpbgj','...',0);
INSERT INTO "messages" VALUES(20,'mod','PlayerA',1798214150209532,'hall: your report of night 1 #qkjhqh6t','...',0);
INSERT INTO "messages" VALUES(21,'mod','PlayerB',1798214150253490,'hall: your report of night 1 #cnfh7h2k','...',0);
INSERT INTO "messages" VALUES(22,'mod','PlayerC',1798214150329647,'hall: your report of night 1 #ctrdkc3m','...',0);
INSERT INTO "messages" VALUES(23,'mod','PlayerD',1798214150369325,'hall: your report of night 1 #d7tg22cp','...',0);
INSERT INTO "messages" VALUES(24,'mod','PlayerE',1798214150429425,'hall: your report of night 1 #j4hrjhrx','...',0);
INSERT INTO "messages" VALUES(25,'mod','PlayerF',1798214150516225,'hall: your report of night 1 #tcbw3qcp','...',0);
INSERT INTO "messages" VALUES(26,'mod','PlayerG',1798214150551170,'hall: your report of night 1 #kczd9jg7','...',0);
INSERT INTO "messages" VALUES(27,'mod','PlayerH',1798214150605621,'hall: your report of night 1 #fh4tdrxh','...',0);
INSERT INTO "messages" VALUES(28,'mod','PlayerI',1798214150727021,'hall: your report of night 1 #35zsd65k','...',0);
INSERT INTO "messages" VALUES(29,'mod','PlayerJ',1798214150817589,'hall: your report of night 1 #zhdtwz6n','...',0);
INSERT INTO "messages" VALUES(30,'mod','PlayerK',1798214150890593,'hall: your report of night 1 #9g7wx2v7','...',0);
INSERT INTO "messages" VALUES(31,'mod','PlayerL',1798214150941808,'hall: your report of night 1 #hrx4czhn','...',0);
INSERT INTO "messages" VALUES(32,'mod','PlayerM',1798214150981669,'hall: your report of night 1 #gsvfsw79','...',0);
INSERT INTO "messages" VALUES(33,'mod','PlayerN',1798214151090898,'hall: your report of night 1 #zcgnc2fj','...',0);
INSERT INTO "messages" VALUES(34,'mod','PlayerO',1798214151183809,'hall: your report of night 1 #ctdmtjfc','...',0);
INSERT INTO "messages" VALUES(35,'mod','PlayerP',1798214151249573,'hall: your report of night 1 #5szv4x3g','...',0);
INSERT INTO "messages" VALUES(36,'mod','PlayerQ',1798214151314729,'hall: your report of night 1 #4bgtvqw2','...',0);
INSERT INTO "messages" VALUES(37,'mod','PlayerR',1798214151385511,'hall: your report of night 1 #sgcmwz2q','...',0);
INSERT INTO "messages" VALUES(38,'mod','PlayerS',1798214151446415,'hall: your report of night 1 #775phpzv','...',0);
INSERT INTO "messages" VALUES(39,'PlayerA','mod',1798214151964489,'','letter to Gnome: kept since the old days',0);
INSERT INTO "messages" VALUES(40,'mod','PlayerA',1798214153645801,'hall: your letter #crctdkw5','...',0);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thread TEXT NOT NULL, author TEXT NOT NULL,
    time INTEGER NOT NULL, edited INTEGER, body TEXT NOT NULL, images TEXT NOT NULL
);
INSERT INTO "posts" VALUES(1,'1','mod',1798214118033658,NULL,'<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>Sign-ups are open</h>
Post <b>/in</b> to play, or <b>/out</b> if you change your mind. There are seats for 10 to 19. Make sure that you can receive private messages: your role comes by one.

<small>The dice are fixed by a secret key, to be revealed at the end so that anyone can replay the game. Its hash is sha256-793585b25190485b5628219da278938f3f72cb7e1c570c4baeccd1fbffe23e09</small>
<small>#9c6qx74k</small>','');
INSERT INTO "posts" VALUES(2,'1','PlayerA',1798214118590385,NULL,'/in','');
INSERT INTO "posts" VALUES(3,'1','PlayerB',1798214118764174,NULL,'/in','');
INSERT INTO "posts" VALUES(4,'1','PlayerC',1798214118923162,NULL,'/in','');
INSERT INTO "posts" VALUES(5,'1','PlayerD',1798214119083960,NULL,'/in','');
INSERT INTO "posts" VALUES(6,'1','PlayerE',1798214119327483,NULL,'/in','');
INSERT INTO "posts" VALUES(7,'1','PlayerF',1798214119495512,NULL,'/in','');
INSERT INTO "posts" VALUES(8,'1','PlayerG',1798214119693306,NULL,'/in','');
INSERT INTO "posts" VALUES(9,'1','PlayerH',1798214119889663,NULL,'/in','');
INSERT INTO "posts" VALUES(10,'1','PlayerI',1798214120024093,NULL,'/in','');
INSERT INTO "posts" VALUES(11,'1','PlayerJ',1798214120199999,NULL,'/in','');
INSERT INTO "posts" VALUES(12,'1','PlayerK',1798214120335055,NULL,'/in','');
INSERT INTO "posts" VALUES(13,'1','PlayerL',1798214120472579,NULL,'/in','');
INSERT INTO "posts" VALUES(14,'1','PlayerM',1798214120685619,NULL,'/in','');
INSERT INTO "posts" VALUES(15,'1','PlayerN',1798214120800556,NULL,'/in','');
INSERT INTO "posts" VALUES(16,'1','PlayerO',1798214121041534,NULL,'/in','');
INSERT INTO "posts" VALUES(17,'1','PlayerP',1798214121150861,NULL,'/in','');
INSERT INTO "posts" VALUES(18,'1','PlayerQ',1798214121382146,NULL,'/in','');
INSERT INTO "posts" VALUES(19,'1','PlayerR',1798214121507862,NULL,'/in','');
INSERT INTO "posts" VALUES(20,'1','PlayerS',1798214121700150,NULL,'/in','');
INSERT INTO "posts" VALUES(21,'1','mod',1798214137423323,NULL,'<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS
<small>#dbnddz3j</small>','');
INSERT INTO "posts" VALUES(22,'1','mod',1798214137739860,NULL,'<h>THE MYTHRILL LANTERN</h>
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

<small>The record so far is sealed: seal-0-8736c94842b9b4e671b516b1dffa26d3</small>
<small>#hfz92mx9</small>','');
INSERT INTO "posts" VALUES(23,'1','mod',1798214150028608,NULL,'<h>THE MYTHRILL LANTERN</h>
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

<small>The record so far is sealed: seal-1-fa4136def2a206ea4761f1b37b83477c</small>
<small>#6hs37jzc</small>','');
CREATE INDEX posts_by_time ON posts (thread, time);
CREATE INDEX messages_by_recipient ON messages (recipient);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('posts',23);
INSERT INTO "sqlite_sequence" VALUES('messages',40);
COMMIT;
