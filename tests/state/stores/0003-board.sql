BEGIN TRANSACTION;
CREATE TABLE clock (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1,1798215675733167);
CREATE TABLE closed_inboxes (account TEXT PRIMARY KEY);
CREATE TABLE locks (thread TEXT PRIMARY KEY);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author TEXT NOT NULL, recipient TEXT NOT NULL,
    time INTEGER NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "messages" VALUES(1,'mod','PlayerA',1798215674495154,'hall: your role #2bm4dbvx','...',0);
INSERT INTO "messages" VALUES(2,'mod','PlayerB',1798215674513665,'hall: your role #n6dkgf27','...',0);
INSERT INTO "messages" VALUES(3,'mod','PlayerC',1798215674529205,'hall: your role #wz6c9r76','...',0);
INSERT INTO "messages" VALUES(4,'mod','PlayerD',1798215674537904,'hall: your role #f3rcf43b','...',0);
INSERT INTO "messages" VALUES(5,'mod','PlayerE',1798215674546638,'hall: your role #qq62bcs7','...',0);
INSERT INTO "messages" VALUES(6,'mod','PlayerF',1798215674551612,'hall: your role #x7nddtmd','...',0);
INSERT INTO "messages" VALUES(7,'mod','PlayerG',1798215674560285,'hall: your role #rs3mn6wj','...',0);
INSERT INTO "messages" VALUES(8,'mod','PlayerH',1798215674565013,'hall: your role #mtvq5pp4','...',0);
INSERT INTO "messages" VALUES(9,'mod','PlayerI',1798215674569593,'hall: your role #74wzd52b','...',0);
INSERT INTO "messages" VALUES(10,'mod','PlayerJ',1798215674573688,'hall: your role #tx47s4h7','...',0);
INSERT INTO "messages" VALUES(11,'mod','PlayerK',1798215674577720,'hall: your role #sx32dv65','...',0);
INSERT INTO "messages" VALUES(12,'mod','PlayerL',1798215674581678,'hall: your role #qrcdbv7k','...',0);
INSERT INTO "messages" VALUES(13,'mod','PlayerM',1798215674585917,'hall: your role #njtxc6zj','...',0);
INSERT INTO "messages" VALUES(14,'mod','PlayerN',1798215674597426,'hall: your role #pf67pzrn','...',0);
INSERT INTO "messages" VALUES(15,'mod','PlayerO',1798215674613376,'hall: your role #bwv7jsfp','...',0);
INSERT INTO "messages" VALUES(16,'mod','PlayerP',1798215674629411,'hall: your role #w9zvzh22','...',0);
INSERT INTO "messages" VALUES(17,'mod','PlayerQ',1798215674638591,'hall: your role #9sftbswz','...',0);
INSERT INTO "messages" VALUES(18,'mod','PlayerR',1798215674647955,'hall: your role #n9jzp6hb','...',0);
INSERT INTO "messages" VALUES(19,'mod','PlayerS',1798215674654491,'hall: your role #3c7zb6n4','...',0);
INSERT INTO "messages" VALUES(20,'mod','PlayerA',1798215675573326,'hall: your report of night 1 #9csccsrk','...',0);
INSERT INTO "messages" VALUES(21,'mod','PlayerB',1798215675584918,'hall: your report of night 1 #p6jztc7m','...',0);
INSERT INTO "messages" VALUES(22,'mod','PlayerC',1798215675595244,'hall: your report of night 1 #zvvx557c','...',0);
INSERT INTO "messages" VALUES(23,'mod','PlayerD',1798215675604137,'hall: your report of night 1 #gsrwzk4q','...',0);
INSERT INTO "messages" VALUES(24,'mod','PlayerE',1798215675616017,'hall: your report of night 1 #cg5t9jwc','...',0);
INSERT INTO "messages" VALUES(25,'mod','PlayerF',1798215675626283,'hall: your report of night 1 #fjsdcg5v','...',0);
INSERT INTO "messages" VALUES(26,'mod','PlayerG',1798215675635942,'hall: your report of night 1 #w3kq5dx3','...',0);
INSERT INTO "messages" VALUES(27,'mod','PlayerH',1798215675646276,'hall: your report of night 1 #49b6dzj5','...',0);
INSERT INTO "messages" VALUES(28,'mod','PlayerI',1798215675655341,'hall: your report of night 1 #tgq4zxjj','...',0);
INSERT INTO "messages" VALUES(29,'mod','PlayerJ',1798215675663675,'hall: your report of night 1 #p5z9mqkh','...',0);
INSERT INTO "messages" VALUES(30,'mod','PlayerK',1798215675674661,'hall: your report of night 1 #xbbftw2c','...',0);
INSERT INTO "messages" VALUES(31,'mod','PlayerL',1798215675682928,'hall: your report of night 1 #7wgm36x9','...',0);
INSERT INTO "messages" VALUES(32,'mod','PlayerM',1798215675690500,'hall: your report of night 1 #xx46tc46','...',0);
INSERT INTO "messages" VALUES(33,'mod','PlayerN',1798215675697228,'hall: your report of night 1 #hdn7bzx9','...',0);
INSERT INTO "messages" VALUES(34,'mod','PlayerO',1798215675703257,'hall: your report of night 1 #g4cdk5vk','...',0);
INSERT INTO "messages" VALUES(35,'mod','PlayerP',1798215675708656,'hall: your report of night 1 #qjfh4ss6','...',0);
INSERT INTO "messages" VALUES(36,'mod','PlayerQ',1798215675715128,'hall: your report of night 1 #9pp2srms','...',0);
INSERT INTO "messages" VALUES(37,'mod','PlayerR',1798215675727417,'hall: your report of night 1 #nns2kxq7','...',0);
INSERT INTO "messages" VALUES(38,'mod','PlayerS',1798215675733167,'hall: your report of night 1 #hkvcb6sj','...',0);
CREATE TABLE names (account TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thread TEXT NOT NULL, author TEXT NOT NULL,
    time INTEGER NOT NULL, edited INTEGER, body TEXT NOT NULL, images TEXT NOT NULL
);
INSERT INTO "posts" VALUES(1,'1','mod',1798215672781661,1798215675556893,'<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>How the game stands</h>
<b>Night 2</b> ends on <b>Sunday 27 December 2026, 16:22 UTC (2 days left as of 25 December, 16:21)</b>.

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS

<b>The story so far:</b> the opening and the rules (post 22) · night 1 (post 23)

<small>The bot keeps this post current. The dice are fixed by a secret key, to be revealed at the end, so that anyone can replay the game. Its hash is sha256-557f2be4d702ae7940a7ed5ca208460154ff97e4c3131ccf18c8571e9fd44337</small>
<small>#j46n5dmz</small>','');
INSERT INTO "posts" VALUES(2,'1','PlayerA',1798215672870124,NULL,'/in','');
INSERT INTO "posts" VALUES(3,'1','PlayerB',1798215672880617,NULL,'/in','');
INSERT INTO "posts" VALUES(4,'1','PlayerC',1798215672895007,NULL,'/in','');
INSERT INTO "posts" VALUES(5,'1','PlayerD',1798215672904968,NULL,'/in','');
INSERT INTO "posts" VALUES(6,'1','PlayerE',1798215672915113,NULL,'/in','');
INSERT INTO "posts" VALUES(7,'1','PlayerF',1798215672924804,NULL,'/in','');
INSERT INTO "posts" VALUES(8,'1','PlayerG',1798215672935169,NULL,'/in','');
INSERT INTO "posts" VALUES(9,'1','PlayerH',1798215672943985,NULL,'/in','');
INSERT INTO "posts" VALUES(10,'1','PlayerI',1798215672953407,NULL,'/in','');
INSERT INTO "posts" VALUES(11,'1','PlayerJ',1798215672963392,NULL,'/in','');
INSERT INTO "posts" VALUES(12,'1','PlayerK',1798215672977187,NULL,'/in','');
INSERT INTO "posts" VALUES(13,'1','PlayerL',1798215672998355,NULL,'/in','');
INSERT INTO "posts" VALUES(14,'1','PlayerM',1798215673021645,NULL,'/in','');
INSERT INTO "posts" VALUES(15,'1','PlayerN',1798215673038891,NULL,'/in','');
INSERT INTO "posts" VALUES(16,'1','PlayerO',1798215673056547,NULL,'/in','');
INSERT INTO "posts" VALUES(17,'1','PlayerP',1798215673078037,NULL,'/in','');
INSERT INTO "posts" VALUES(18,'1','PlayerQ',1798215673095125,NULL,'/in','');
INSERT INTO "posts" VALUES(19,'1','PlayerR',1798215673102896,NULL,'/in','');
INSERT INTO "posts" VALUES(20,'1','PlayerS',1798215673110073,NULL,'/in','');
INSERT INTO "posts" VALUES(21,'1','mod',1798215674393863,NULL,'<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS
<small>#vvmxpdhw</small>','');
INSERT INTO "posts" VALUES(22,'1','mod',1798215674410331,NULL,'<h>THE MYTHRILL LANTERN</h>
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
<li><b>Block</b>. The nominee is blocked.</li>
<li><b>Pig in a poke</b>. Any other event, from any pack, by lot.</li>
<li><b>Transformation</b>. Tonight damage heals the nominee, and healing hurts them.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Light of healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 16:22 UTC (2 days left)</b>.

Each turn lasts 2 days. Anonymous letters wait for the host&#39;s approval.

<small>The record so far is sealed: seal-0-73e558fe5f9c20ef843f6bc02d024dac</small>
<small>The hash of the dice key: sha256-557f2be4d702ae7940a7ed5ca208460154ff97e4c3131ccf18c8571e9fd44337</small>
<small>#7zvmfmc2</small>','');
INSERT INTO "posts" VALUES(23,'1','mod',1798215675497263,NULL,'<h>THE MYTHRILL LANTERN</h>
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
<li><b>Endowing</b>. Restores the nominee&#39;s charges and ends their cooldowns. The Priestess also gains 7% Power, and the Illithid 2 psi.</li>
<li><b>Block</b>. The nominee is blocked.</li>
<li><b>Polymorph</b>. For 3 nights, counting this one, the nominee is a Pig or a Cave monstrosity, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Resurrection or healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 16:22 UTC (2 days left)</b>.

<small>The record so far is sealed: seal-1-e9c97b41b8511f042b44a2b5dbd4db93</small>
<small>#564hqmvh</small>','');
CREATE INDEX posts_by_time ON posts (thread, time);
CREATE INDEX messages_by_recipient ON messages (recipient);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('posts',23);
INSERT INTO "sqlite_sequence" VALUES('messages',38);
COMMIT;
