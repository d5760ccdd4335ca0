BEGIN TRANSACTION;
CREATE TABLE clock (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1,1798687618331993);
CREATE TABLE closed_inboxes (account TEXT PRIMARY KEY);
CREATE TABLE locks (thread TEXT PRIMARY KEY);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author TEXT NOT NULL, recipient TEXT NOT NULL,
    time INTEGER NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "messages" VALUES(1,'mod','PlayerA',1798687617586263,'hall: your role #9khz55s7','...',0);
INSERT INTO "messages" VALUES(2,'mod','PlayerB',1798687617592756,'hall: your role #76j6kr7v','...',0);
INSERT INTO "messages" VALUES(3,'mod','PlayerC',1798687617598703,'hall: your role #x2jf2rx9','...',0);
INSERT INTO "messages" VALUES(4,'mod','PlayerD',1798687617604632,'hall: your role #9z65fmrb','...',0);
INSERT INTO "messages" VALUES(5,'mod','PlayerE',1798687617610856,'hall: your role #mhtxwpvf','...',0);
INSERT INTO "messages" VALUES(6,'mod','PlayerF',1798687617616700,'hall: your role #n9cz4h29','...',0);
INSERT INTO "messages" VALUES(7,'mod','PlayerG',1798687617623480,'hall: your role #b2qnwz3b','...',0);
INSERT INTO "messages" VALUES(8,'mod','PlayerH',1798687617630681,'hall: your role #wtrpcm4r','...',0);
INSERT INTO "messages" VALUES(9,'mod','PlayerI',1798687617637256,'hall: your role #rv434pwx','...',0);
INSERT INTO "messages" VALUES(10,'mod','PlayerJ',1798687617643430,'hall: your role #gxnkzj6w','...',0);
INSERT INTO "messages" VALUES(11,'mod','PlayerK',1798687617650024,'hall: your role #kdzmkwcg','...',0);
INSERT INTO "messages" VALUES(12,'mod','PlayerL',1798687617656668,'hall: your role #62br4rn5','...',0);
INSERT INTO "messages" VALUES(13,'mod','PlayerM',1798687617663457,'hall: your role #z7qc6jr3','...',0);
INSERT INTO "messages" VALUES(14,'mod','PlayerN',1798687617670018,'hall: your role #dkcsnx6m','...',0);
INSERT INTO "messages" VALUES(15,'mod','PlayerO',1798687617676459,'hall: your role #vbb6svmv','...',0);
INSERT INTO "messages" VALUES(16,'mod','PlayerP',1798687617682891,'hall: your role #h46t952c','...',0);
INSERT INTO "messages" VALUES(17,'mod','PlayerQ',1798687617689322,'hall: your role #db5vbd9h','...',0);
INSERT INTO "messages" VALUES(18,'mod','PlayerR',1798687617696599,'hall: your role #ddf35mbh','...',0);
INSERT INTO "messages" VALUES(19,'mod','PlayerS',1798687617703454,'hall: your role #2fcjxbkr','...',0);
INSERT INTO "messages" VALUES(20,'mod','PlayerA',1798687618204934,'hall: your report of night 1 #zp56hd4s','...',0);
INSERT INTO "messages" VALUES(21,'mod','PlayerB',1798687618213922,'hall: your report of night 1 #rv3xxqcg','...',0);
INSERT INTO "messages" VALUES(22,'mod','PlayerC',1798687618221878,'hall: your report of night 1 #5vfcf66c','...',0);
INSERT INTO "messages" VALUES(23,'mod','PlayerD',1798687618229434,'hall: your report of night 1 #h75f5q2p','...',0);
INSERT INTO "messages" VALUES(24,'mod','PlayerE',1798687618236769,'hall: your report of night 1 #qkghgtxf','...',0);
INSERT INTO "messages" VALUES(25,'mod','PlayerF',1798687618243368,'hall: your report of night 1 #9c9vvz2p','...',0);
INSERT INTO "messages" VALUES(26,'mod','PlayerG',1798687618250960,'hall: your report of night 1 #zbsqnrnr','...',0);
INSERT INTO "messages" VALUES(27,'mod','PlayerH',1798687618258036,'hall: your report of night 1 #mmxq49xq','...',0);
INSERT INTO "messages" VALUES(28,'mod','PlayerI',1798687618264983,'hall: your report of night 1 #hbkcsqv9','...',0);
INSERT INTO "messages" VALUES(29,'mod','PlayerJ',1798687618271890,'hall: your report of night 1 #pf2g3km2','...',0);
INSERT INTO "messages" VALUES(30,'mod','PlayerK',1798687618278270,'hall: your report of night 1 #sk4ghwvb','...',0);
INSERT INTO "messages" VALUES(31,'mod','PlayerL',1798687618284850,'hall: your report of night 1 #d5w2fm7m','...',0);
INSERT INTO "messages" VALUES(32,'mod','PlayerM',1798687618291163,'hall: your report of night 1 #55bvgsth','...',0);
INSERT INTO "messages" VALUES(33,'mod','PlayerN',1798687618298156,'hall: your report of night 1 #cd5x7cgs','...',0);
INSERT INTO "messages" VALUES(34,'mod','PlayerO',1798687618305575,'hall: your report of night 1 #6czsgg3r','...',0);
INSERT INTO "messages" VALUES(35,'mod','PlayerP',1798687618312292,'hall: your report of night 1 #wxvsdmx7','...',0);
INSERT INTO "messages" VALUES(36,'mod','PlayerQ',1798687618318756,'hall: your report of night 1 #r2hj2ps4','...',0);
INSERT INTO "messages" VALUES(37,'mod','PlayerR',1798687618325208,'hall: your report of night 1 #4sw5f43h','...',0);
INSERT INTO "messages" VALUES(38,'mod','PlayerS',1798687618331993,'hall: your report of night 1 #fmtnrz72','...',0);
CREATE TABLE names (account TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thread TEXT NOT NULL, author TEXT NOT NULL,
    time INTEGER NOT NULL, edited INTEGER, body TEXT NOT NULL, images TEXT NOT NULL
);
INSERT INTO "posts" VALUES(1,'1','mod',1798687616413179,1798687618196011,'<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>How the game stands</h>
<b>Night 2</b> ends on <b>Saturday 2 January 2027, 03:27 UTC (2 days left as of 31 December, 03:26)</b>.

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS

<b>The story so far:</b> the opening and the rules (post 22) · night 1 (post 23)

<small>The bot keeps this post current. The dice are fixed by a secret key, to be revealed at the end, so that anyone can replay the game. Its hash is sha256-2f77d56c7a2eb20b1ea449cf2c1fb61d6acd3be0d05f09f6700db783283864db</small>
<small>#z3sfb35h</small>','');
INSERT INTO "posts" VALUES(2,'1','PlayerA',1798687616459214,NULL,'/in','');
INSERT INTO "posts" VALUES(3,'1','PlayerB',1798687616469423,NULL,'/in','');
INSERT INTO "posts" VALUES(4,'1','PlayerC',1798687616476887,NULL,'/in','');
INSERT INTO "posts" VALUES(5,'1','PlayerD',1798687616485426,NULL,'/in','');
INSERT INTO "posts" VALUES(6,'1','PlayerE',1798687616494417,NULL,'/in','');
INSERT INTO "posts" VALUES(7,'1','PlayerF',1798687616503052,NULL,'/in','');
INSERT INTO "posts" VALUES(8,'1','PlayerG',1798687616511151,NULL,'/in','');
INSERT INTO "posts" VALUES(9,'1','PlayerH',1798687616518453,NULL,'/in','');
INSERT INTO "posts" VALUES(10,'1','PlayerI',1798687616526263,NULL,'/in','');
INSERT INTO "posts" VALUES(11,'1','PlayerJ',1798687616533507,NULL,'/in','');
INSERT INTO "posts" VALUES(12,'1','PlayerK',1798687616541148,NULL,'/in','');
INSERT INTO "posts" VALUES(13,'1','PlayerL',1798687616550306,NULL,'/in','');
INSERT INTO "posts" VALUES(14,'1','PlayerM',1798687616557323,NULL,'/in','');
INSERT INTO "posts" VALUES(15,'1','PlayerN',1798687616564255,NULL,'/in','');
INSERT INTO "posts" VALUES(16,'1','PlayerO',1798687616571657,NULL,'/in','');
INSERT INTO "posts" VALUES(17,'1','PlayerP',1798687616578524,NULL,'/in','');
INSERT INTO "posts" VALUES(18,'1','PlayerQ',1798687616586334,NULL,'/in','');
INSERT INTO "posts" VALUES(19,'1','PlayerR',1798687616593164,NULL,'/in','');
INSERT INTO "posts" VALUES(20,'1','PlayerS',1798687616600004,NULL,'/in','');
INSERT INTO "posts" VALUES(21,'1','mod',1798687617512221,NULL,'<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS
<small>#d9qhxq6p</small>','');
INSERT INTO "posts" VALUES(22,'1','mod',1798687617521567,NULL,'<h>THE MYTHRILL LANTERN</h>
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
<small>The hash of the dice key: sha256-2f77d56c7a2eb20b1ea449cf2c1fb61d6acd3be0d05f09f6700db783283864db</small>
<small>#g2xzrgfv</small>','');
INSERT INTO "posts" VALUES(23,'1','mod',1798687618146911,NULL,'<h>THE MYTHRILL LANTERN</h>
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

<small>The record so far is sealed: seal-1-cec4016ca0e586dedd6fe870ea1c83bd</small>
<small>#pfjtcbpk</small>','');
CREATE INDEX posts_by_time ON posts (thread, time);
CREATE INDEX messages_by_recipient ON messages (recipient);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('posts',23);
INSERT INTO "sqlite_sequence" VALUES('messages',38);
COMMIT;
