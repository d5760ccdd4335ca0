BEGIN TRANSACTION;
CREATE TABLE clock (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1,1798214291641759);
CREATE TABLE closed_inboxes (account TEXT PRIMARY KEY);
CREATE TABLE locks (thread TEXT PRIMARY KEY);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author TEXT NOT NULL, recipient TEXT NOT NULL,
    time INTEGER NOT NULL, subject TEXT NOT NULL, body TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "messages" VALUES(1,'mod','PlayerA',1798214264413738,'hall: your role #37pr446p','...',0);
INSERT INTO "messages" VALUES(2,'mod','PlayerB',1798214264608337,'hall: your role #qtckpt53','...',0);
INSERT INTO "messages" VALUES(3,'mod','PlayerC',1798214264854048,'hall: your role #dsk7jvnr','...',0);
INSERT INTO "messages" VALUES(4,'mod','PlayerD',1798214265037171,'hall: your role #b7zm9wf2','...',0);
INSERT INTO "messages" VALUES(5,'mod','PlayerE',1798214265240571,'hall: your role #mc46s7bm','...',0);
INSERT INTO "messages" VALUES(6,'mod','PlayerF',1798214265430143,'hall: your role #zhfcp3fj','...',0);
INSERT INTO "messages" VALUES(7,'mod','PlayerG',1798214265650254,'hall: your role #z2cpqkqt','...',0);
INSERT INTO "messages" VALUES(8,'mod','PlayerH',1798214265885761,'hall: your role #mkmfkgsh','...',0);
INSERT INTO "messages" VALUES(9,'mod','PlayerI',1798214266030367,'hall: your role #wn255qx9','...',0);
INSERT INTO "messages" VALUES(10,'mod','PlayerJ',1798214266229728,'hall: your role #42ngt43p','...',0);
INSERT INTO "messages" VALUES(11,'mod','PlayerK',1798214266405953,'hall: your role #pb77tcdt','...',0);
INSERT INTO "messages" VALUES(12,'mod','PlayerL',1798214266577721,'hall: your role #6nrhb7dc','...',0);
INSERT INTO "messages" VALUES(13,'mod','PlayerM',1798214266726067,'hall: your role #63g63ww6','...',0);
INSERT INTO "messages" VALUES(14,'mod','PlayerN',1798214266889670,'hall: your role #92mmcrrr','...',0);
INSERT INTO "messages" VALUES(15,'mod','PlayerO',1798214267037699,'hall: your role #95sxsrnj','...',0);
INSERT INTO "messages" VALUES(16,'mod','PlayerP',1798214267171912,'hall: your role #727mqzgt','...',0);
INSERT INTO "messages" VALUES(17,'mod','PlayerQ',1798214267358060,'hall: your role #kxxknmn2','...',0);
INSERT INTO "messages" VALUES(18,'mod','PlayerR',1798214267485806,'hall: your role #5mnfxtrq','...',0);
INSERT INTO "messages" VALUES(19,'mod','PlayerS',1798214267641668,'hall: your role #6tk5mn2n','...',0);
INSERT INTO "messages" VALUES(20,'mod','PlayerA',1798214283721787,'hall: your report of night 1 #33kgbvbd','...',0);
INSERT INTO "messages" VALUES(21,'mod','PlayerB',1798214283911013,'hall: your report of night 1 #5926kgdz','...',0);
INSERT INTO "messages" VALUES(22,'mod','PlayerC',1798214284057848,'hall: your report of night 1 #vdcwjkh6','...',0);
INSERT INTO "messages" VALUES(23,'mod','PlayerD',1798214284255990,'hall: your report of night 1 #tfb39zq6','...',0);
INSERT INTO "messages" VALUES(24,'mod','PlayerE',1798214284453839,'hall: your report of night 1 #7cr4n2b3','...',0);
INSERT INTO "messages" VALUES(25,'mod','PlayerF',1798214284629770,'hall: your report of night 1 #7rm3wd5n','...',0);
INSERT INTO "messages" VALUES(26,'mod','PlayerG',1798214284746725,'hall: your report of night 1 #hbrhkdb5','...',0);
INSERT INTO "messages" VALUES(27,'mod','PlayerH',1798214284965924,'hall: your report of night 1 #5z6x4xvh','...',0);
INSERT INTO "messages" VALUES(28,'mod','PlayerI',1798214285121752,'hall: your report of night 1 #wgvbvgh2','...',0);
INSERT INTO "messages" VALUES(29,'mod','PlayerJ',1798214285361959,'hall: your report of night 1 #9ghwrsq3','...',0);
INSERT INTO "messages" VALUES(30,'mod','PlayerK',1798214285567249,'hall: your report of night 1 #5zfv5vv7','...',0);
INSERT INTO "messages" VALUES(31,'mod','PlayerL',1798214285774926,'hall: your report of night 1 #mrcwt9d5','...',0);
INSERT INTO "messages" VALUES(32,'mod','PlayerM',1798214285959308,'hall: your report of night 1 #pkxpndbn','...',0);
INSERT INTO "messages" VALUES(33,'mod','PlayerN',1798214286158175,'hall: your report of night 1 #pw3h72wt','...',0);
INSERT INTO "messages" VALUES(34,'mod','PlayerO',1798214286322445,'hall: your report of night 1 #3dgsgbdr','...',0);
INSERT INTO "messages" VALUES(35,'mod','PlayerP',1798214286541917,'hall: your report of night 1 #wjp9zcvj','...',0);
INSERT INTO "messages" VALUES(36,'mod','PlayerQ',1798214286662148,'hall: your report of night 1 #rjcjpg7p','...',0);
INSERT INTO "messages" VALUES(37,'mod','PlayerR',1798214286830265,'hall: your report of night 1 #45x9mt56','...',0);
INSERT INTO "messages" VALUES(38,'mod','PlayerS',1798214287001859,'hall: your report of night 1 #9tmdhw4x','...',0);
INSERT INTO "messages" VALUES(39,'PlayerA','mod',1798214288025200,'','letter to Gnome: kept since the old days',0);
INSERT INTO "messages" VALUES(40,'mod','PlayerA',1798214291641759,'hall: your letter #t75x6sn7','...',0);
CREATE TABLE names (account TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thread TEXT NOT NULL, author TEXT NOT NULL,
    time INTEGER NOT NULL, edited INTEGER, body TEXT NOT NULL, images TEXT NOT NULL
);
INSERT INTO "posts" VALUES(1,'1','mod',1798214239394083,1798214283465634,'<h>The Battle for Mythrill Hall</h>
A Dragon and his Grey Dwarves have moved into the richest hall under the mountains. The Orcs want it, the Drow want it, and a Company of heroes insists that it was theirs all along. Others may have come for reasons of their own. Hardly anyone knows who is on their side.

You get a secret role with its own hit points and powers. Each turn you vote in the thread for a player and for what should befall them, and send your night action by private message. In the morning a newspaper tells which roles did what, and leaves you to work out who is who. The last side alive wins.

<h>How the game stands</h>
<b>Night 2</b> ends on <b>Sunday 27 December 2026, 15:58 UTC (2 days left as of 25 December, 15:57)</b>.

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS

<b>The story so far:</b> the opening and the rules (post 22) · night 1 (post 23)

<small>The bot keeps this post current. The dice are fixed by a secret key, to be revealed at the end, so that anyone can replay the game. Its hash is sha256-70f6c34f4f968e2f95d7043719ed5afeeeb22ad9eed031ce876e8121c777119b</small>
<small>#frt22vcd</small>','');
INSERT INTO "posts" VALUES(2,'1','PlayerA',1798214240251844,NULL,'/in','');
INSERT INTO "posts" VALUES(3,'1','PlayerB',1798214240506536,NULL,'/in','');
INSERT INTO "posts" VALUES(4,'1','PlayerC',1798214240733567,NULL,'/in','');
INSERT INTO "posts" VALUES(5,'1','PlayerD',1798214240856082,NULL,'/in','');
INSERT INTO "posts" VALUES(6,'1','PlayerE',1798214241053417,NULL,'/in','');
INSERT INTO "posts" VALUES(7,'1','PlayerF',1798214241190826,NULL,'/in','');
INSERT INTO "posts" VALUES(8,'1','PlayerG',1798214241408188,NULL,'/in','');
INSERT INTO "posts" VALUES(9,'1','PlayerH',1798214241587828,NULL,'/in','');
INSERT INTO "posts" VALUES(10,'1','PlayerI',1798214241827600,NULL,'/in','');
INSERT INTO "posts" VALUES(11,'1','PlayerJ',1798214242024669,NULL,'/in','');
INSERT INTO "posts" VALUES(12,'1','PlayerK',1798214242189273,NULL,'/in','');
INSERT INTO "posts" VALUES(13,'1','PlayerL',1798214242334954,NULL,'/in','');
INSERT INTO "posts" VALUES(14,'1','PlayerM',1798214242504000,NULL,'/in','');
INSERT INTO "posts" VALUES(15,'1','PlayerN',1798214242704399,NULL,'/in','');
INSERT INTO "posts" VALUES(16,'1','PlayerO',1798214242818717,NULL,'/in','');
INSERT INTO "posts" VALUES(17,'1','PlayerP',1798214243004306,NULL,'/in','');
INSERT INTO "posts" VALUES(18,'1','PlayerQ',1798214243190341,NULL,'/in','');
INSERT INTO "posts" VALUES(19,'1','PlayerR',1798214243382739,NULL,'/in','');
INSERT INTO "posts" VALUES(20,'1','PlayerS',1798214243536135,NULL,'/in','');
INSERT INTO "posts" VALUES(21,'1','mod',1798214262332070,NULL,'<b>Signed up: 19 of 19</b>
PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, PlayerS
<small>#knc4cvnm</small>','');
INSERT INTO "posts" VALUES(22,'1','mod',1798214262721774,NULL,'<h>THE MYTHRILL LANTERN</h>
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
<li><b>Resurrection or healing</b>. A dead nominee returns, or a living one is fully healed, at the end of the night.</li>
<li><b>Curse</b>. The nominee takes 2 magic damage, and is frightened and poisoned. The Priestess also loses 7% Power, and the Illithid 2 psi.</li>
<li><b>Maim</b>. The nominee loses one action and one passive for good, by lot.</li>
<li><b>Block and defense</b>. The nominee is blocked, and nothing can harm them for the rest of the night.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Resurrection or healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 15:58 UTC (2 days left)</b>.

Each turn lasts 2 days. Anonymous letters wait for the host&#39;s approval.

<small>The record so far is sealed: seal-0-34c28b0fe6cc861b281d264e482a4785</small>
<small>The hash of the dice key: sha256-70f6c34f4f968e2f95d7043719ed5afeeeb22ad9eed031ce876e8121c777119b</small>
<small>#ks4b3nm5</small>','');
INSERT INTO "posts" VALUES(23,'1','mod',1798214282446667,NULL,'<h>THE MYTHRILL LANTERN</h>
<small>No. 1 · hall · Read by the living, and many of the rest</small>
<hr>
<h>Lord of Slowpokes sleeps through election</h>
The assembly chose nobody, and the executioner went home early.

Nothing was seen all night, which our readers will know better than to find reassuring.

<b>IN OTHER NEWS</b>
<b>The Lord of Slowpokes missed the vote</b>, and in hurrying to it missed the night as well.

Some things are too big to hide. This paper can reveal that <b>PlayerI</b> is the <b>Dragon</b>.

<img src="map-1.png">
<small>The Grey Dwarves hold the Hall. Seen inside: the Dragon and both Grey dwarves.</small>

<h>The ballot for turn 2</h>
<li><b>Light of healing</b>. Everyone heals 1 hp.</li>
<li><b>Luck</b>. For 2 nights, the nominee has a 50% chance to dodge any hit.</li>
<li><b>Yochlol</b>. The nominee is killed outright.</li>
<li><b>Polymorph</b>. For 3 nights, counting this one, the nominee is a Pig or a Cave monstrosity, by lot.</li>

<b>Alive (19):</b> PlayerA, PlayerB, PlayerC, PlayerD, PlayerE, PlayerF, PlayerG, PlayerH, PlayerI, PlayerJ, PlayerK, PlayerL, PlayerM, PlayerN, PlayerO, PlayerP, PlayerQ, PlayerR, and PlayerS.

To vote, post a player and an event in bold, on a line of its own:
<b>Vote: Player / Light of healing</b>
Your last vote counts, and a bold “Unvote” withdraws it.

Votes and night orders close on <b>Sunday 27 December 2026, 15:58 UTC (2 days left)</b>.

<small>The record so far is sealed: seal-1-e267d4afcb7139fc357393aa2cb12292</small>
<small>#v4p65pnh</small>','');
CREATE INDEX posts_by_time ON posts (thread, time);
CREATE INDEX messages_by_recipient ON messages (recipient);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('posts',23);
INSERT INTO "sqlite_sequence" VALUES('messages',40);
COMMIT;
