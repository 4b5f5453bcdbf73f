BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE arenas (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	control JSON NOT NULL, 
	length_ms BIGINT NOT NULL, 
	starts_at BIGINT NOT NULL, 
	created_by TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	rated BOOLEAN NOT NULL, 
	house BOOLEAN NOT NULL, 
	drop_in BOOLEAN NOT NULL, 
	waits JSON NOT NULL, 
	origin BIGINT NOT NULL, 
	resumed_at BIGINT NOT NULL, 
	frozen_at BIGINT, 
	closes_at BIGINT NOT NULL, 
	voiding BOOLEAN NOT NULL, 
	finished_at BIGINT, timeout_rules TEXT DEFAULT 'lichess' NOT NULL, group_id TEXT CONSTRAINT fk_arenas_group_id REFERENCES groups (id), bots BOOLEAN DEFAULT 0 NOT NULL, berserk BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_arenas PRIMARY KEY (id), 
	CONSTRAINT fk_arenas_created_by FOREIGN KEY(created_by) REFERENCES players (id)
);
INSERT INTO "arenas" VALUES('U0jsEIHc','3+2 arena','{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',3600000,1800000000000,'organiser',1800000000000,1,0,0,'{"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1800000000000,1800000243000,NULL,243000,0,1800000243000,'chesscom',NULL,0,0);
INSERT INTO "arenas" VALUES('wzHTMqNe','Weekly','{"periods": [{"base_ms": 300000, "increment_ms": 3000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',3600000,1801728243000,'7bdd3de2cae49968',1800000243000,1,0,0,'{"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1801728243000,1800000259000,NULL,3600000,0,NULL,'fide','vrcJpkmn',0,0);
INSERT INTO "arenas" VALUES('FmEHe6fK','3+2 arena','{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',3600000,1800000243000,'organiser',1800000243000,1,0,0,'{"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1800000243000,1800000259000,NULL,3600000,0,NULL,'fide',NULL,0,0);
INSERT INTO "arenas" VALUES('Bz7kQw2m','Wild night','{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',3600000,1800000259000,'organiser',1800000259000,1,0,0,'{"rest_ms": 0, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1800000259000,1800000259000,NULL,0,0,1800000259000,'fide',NULL,1,1);
CREATE TABLE badges (
	player_id TEXT NOT NULL, 
	badge TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	earned_at BIGINT NOT NULL, 
	CONSTRAINT pk_badges PRIMARY KEY (player_id, badge), 
	CONSTRAINT fk_badges_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_badges_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "badges" VALUES('a63162902e909a23','first_win','F8QNKNpt',1800000246000);
INSERT INTO "badges" VALUES('a63162902e909a23','checkmate','F8QNKNpt',1800000246000);
INSERT INTO "badges" VALUES('f5ece7ec22bbe9c8','first_win','Uii9ZJzb',1800000259000);
CREATE TABLE credentials (
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	expires_at BIGINT, label TEXT, scopes TEXT, 
	CONSTRAINT pk_credentials PRIMARY KEY (digest), 
	CONSTRAINT fk_credentials_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "credentials" VALUES('32a874d0de517cc378e022663c4975c070f83d7ce247acbdba34eeb57f963516','token','b167d84e86112bc3',1800000243000,NULL,NULL,NULL);
INSERT INTO "credentials" VALUES('77c051bf2bbe82cae86a437efe44aed5fbae608276382023d2eb16919e5d058d','session','a63162902e909a23',1800000243000,NULL,NULL,NULL);
INSERT INTO "credentials" VALUES('e855151214a7a401a2b3916905d6f19adeead64691676cd63ebc529450f87d02','token','f5ece7ec22bbe9c8',1800000259000,NULL,'My engine','bot:play,tournament:write');
CREATE TABLE cups (
	arena_id TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	player_id TEXT NOT NULL, 
	won_at BIGINT NOT NULL, 
	CONSTRAINT pk_cups PRIMARY KEY (arena_id, place), 
	CONSTRAINT fk_cups_arena_id FOREIGN KEY(arena_id) REFERENCES arenas (id), 
	CONSTRAINT fk_cups_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "cups" VALUES('U0jsEIHc',1,'81249d50dfadb5db',1800000243000);
INSERT INTO "cups" VALUES('U0jsEIHc',2,'00d175fa0db41b27',1800000243000);
INSERT INTO "cups" VALUES('Bz7kQw2m',1,'f5ece7ec22bbe9c8',1800000259000);
INSERT INTO "cups" VALUES('Bz7kQw2m',2,'936532923382d027',1800000259000);
CREATE TABLE entrants (
	arena_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	waiting_since BIGINT NOT NULL, 
	present_until BIGINT, 
	paused BOOLEAN NOT NULL, 
	removed BOOLEAN NOT NULL, 
	eager BOOLEAN NOT NULL, 
	game_id TEXT, 
	CONSTRAINT pk_entrants PRIMARY KEY (arena_id, player_id), 
	CONSTRAINT fk_entrants_arena_id FOREIGN KEY(arena_id) REFERENCES arenas (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "entrants" VALUES('U0jsEIHc','81249d50dfadb5db',0,243000,NULL,0,0,0,NULL);
INSERT INTO "entrants" VALUES('U0jsEIHc','00d175fa0db41b27',1,243000,NULL,0,0,0,NULL);
INSERT INTO "entrants" VALUES('FmEHe6fK','b167d84e86112bc3',0,3000,36000,0,0,0,'mcEsLnQd');
INSERT INTO "entrants" VALUES('FmEHe6fK','a63162902e909a23',1,3000,36000,0,0,0,'mcEsLnQd');
INSERT INTO "entrants" VALUES('Bz7kQw2m','936532923382d027',0,0,NULL,0,0,0,NULL);
INSERT INTO "entrants" VALUES('Bz7kQw2m','f5ece7ec22bbe9c8',1,0,NULL,0,0,0,NULL);
CREATE TABLE games (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	arena_id TEXT, 
	white TEXT NOT NULL, 
	black TEXT NOT NULL, 
	white_rating INTEGER NOT NULL, 
	black_rating INTEGER NOT NULL, 
	control JSON NOT NULL, 
	first_move_ms INTEGER NOT NULL, 
	rated BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	plies INTEGER NOT NULL, 
	turn_spent_ms BIGINT NOT NULL, 
	turn_running_from BIGINT, 
	draw_offer BOOLEAN, 
	frozen BOOLEAN NOT NULL, 
	flagged_at BIGINT, 
	reason TEXT, 
	white_won BOOLEAN, 
	ended_at BIGINT, 
	white_change INTEGER, 
	black_change INTEGER, 
	unrated TEXT, timeout_rules TEXT DEFAULT 'lichess' NOT NULL, explanation TEXT, speed TEXT, correspondence BOOLEAN DEFAULT 0 NOT NULL, offers JSON, white_berserk BOOLEAN DEFAULT 0 NOT NULL, black_berserk BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (number), 
	CONSTRAINT fk_games_arena_id FOREIGN KEY(arena_id) REFERENCES arenas (id), 
	CONSTRAINT fk_games_black FOREIGN KEY(black) REFERENCES players (id), 
	CONSTRAINT fk_games_white FOREIGN KEY(white) REFERENCES players (id), 
	CONSTRAINT uq_games_id UNIQUE (id)
);
INSERT INTO "games" VALUES(1,'hsn3MU77','U0jsEIHc','00d175fa0db41b27','81249d50dfadb5db',1000,1000,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000003000,31,210000,NULL,NULL,0,1800000213000,'flag',NULL,1800000213000,0,0,NULL,'chesscom','White has a king and a knight, which Chess.com counts as too little to win on time here.','blitz',0,'{"draw_from": [0, 0], "takebacks": {"asker": null, "asked_at": [0, 0]}}',0,0);
INSERT INTO "games" VALUES(2,'JnII0yvu',NULL,'81249d50dfadb5db','00d175fa0db41b27',1000,1000,'{"periods": [], "kind": "correspondence", "black_periods": [], "move_ms": 1209600000, "warnings": []}',1209600000,1,1800000243000,3,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'fide',NULL,NULL,1,'{}',0,0);
INSERT INTO "games" VALUES(3,'F8QNKNpt','FmEHe6fK','a63162902e909a23','b167d84e86112bc3',1000,1000,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000246000,7,0,NULL,NULL,0,NULL,'mate',1,1800000246000,241,-241,NULL,'fide',NULL,'blitz',0,NULL,0,0);
INSERT INTO "games" VALUES(4,'mcEsLnQd','FmEHe6fK','b167d84e86112bc3','a63162902e909a23',759,1241,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000249000,2,10000,1800000289000,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'fide',NULL,NULL,0,'{}',0,0);
INSERT INTO "games" VALUES(5,'Uii9ZJzb','Bz7kQw2m','f5ece7ec22bbe9c8','936532923382d027',1000,1000,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000259000,14,0,NULL,NULL,0,NULL,'resignation',1,1800000259000,241,-241,NULL,'fide',NULL,'blitz',0,'{"draw_from": [0, 0], "takebacks": {"asker": null, "asked_at": [0, 0]}}',1,0);
CREATE TABLE greeting_mutes (
	player_id TEXT NOT NULL, 
	PRIMARY KEY (player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "greeting_mutes" VALUES('81249d50dfadb5db');
CREATE TABLE groups (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	owner_id TEXT NOT NULL, 
	join_code TEXT, 
	challenges BOOLEAN DEFAULT 1 NOT NULL, 
	house_games BOOLEAN DEFAULT 1 NOT NULL, 
	sound BOOLEAN DEFAULT 1 NOT NULL, 
	created_at BIGINT NOT NULL, 
	closed_at BIGINT, 
	CONSTRAINT pk_groups PRIMARY KEY (id), 
	CONSTRAINT fk_groups_owner_id FOREIGN KEY(owner_id) REFERENCES players (id), 
	CONSTRAINT uq_groups_join_code UNIQUE (join_code)
);
INSERT INTO "groups" VALUES('YhCTtvNS','class','4B','7bdd3de2cae49968',NULL,0,1,0,1800000243000,NULL);
INSERT INTO "groups" VALUES('vrcJpkmn','club','Knights','7bdd3de2cae49968','MBFYEF55',1,1,1,1800000243000,NULL);
CREATE TABLE holidays (
	player_id TEXT NOT NULL, 
	starts_at BIGINT NOT NULL, 
	ends_at BIGINT NOT NULL, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "holidays" VALUES('00d175fa0db41b27',1800000243000,1801728243000);
CREATE TABLE invitations (
	id TEXT NOT NULL, 
	inviter TEXT NOT NULL, 
	invited TEXT, 
	control JSON NOT NULL, 
	colour BOOLEAN, 
	rated BOOLEAN NOT NULL, 
	inviter_is_white BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	rematch_of TEXT, 
	status TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(inviter) REFERENCES players (id), 
	FOREIGN KEY(invited) REFERENCES players (id)
);
INSERT INTO "invitations" VALUES('S1Ty4nYU','81249d50dfadb5db',NULL,'{"periods": [], "kind": "correspondence", "black_periods": [], "move_ms": 1209600000, "warnings": []}',1,0,1,1800000243000,1801209843000,NULL,'open');
INSERT INTO "invitations" VALUES('JnII0yvu','81249d50dfadb5db','00d175fa0db41b27','{"periods": [], "kind": "correspondence", "black_periods": [], "move_ms": 1209600000, "warnings": []}',1,1,1,1800000243000,1801209843000,NULL,'accepted');
CREATE TABLE leases (
	number BIGINT NOT NULL, 
	room TEXT NOT NULL, 
	epoch BIGINT, 
	outage BIGINT, 
	CONSTRAINT pk_leases PRIMARY KEY (number), 
	CONSTRAINT uq_leases_room UNIQUE (room)
);
CREATE TABLE members (
	group_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	real_name TEXT, 
	card_code TEXT, 
	CONSTRAINT pk_members PRIMARY KEY (group_id, player_id), 
	CONSTRAINT fk_members_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_members_card_code UNIQUE (card_code)
);
INSERT INTO "members" VALUES('YhCTtvNS','8029b7f16976d130','Zoë Müller','MMJQMTQJ');
INSERT INTO "members" VALUES('vrcJpkmn','7bdd3de2cae49968',NULL,NULL);
INSERT INTO "members" VALUES('vrcJpkmn','81249d50dfadb5db',NULL,NULL);
CREATE TABLE moves (
	game_id TEXT NOT NULL, 
	ply INTEGER NOT NULL, 
	uci TEXT NOT NULL, 
	remaining_ms BIGINT NOT NULL, 
	allowance_ms INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	CONSTRAINT pk_moves PRIMARY KEY (game_id, ply), 
	CONSTRAINT fk_moves_game_id FOREIGN KEY(game_id) REFERENCES games (id)
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES('F8QNKNpt',1,'e2e4',180000,3000,1800000246000);
INSERT INTO "moves" VALUES('F8QNKNpt',2,'e7e5',180000,3000,1800000246000);
INSERT INTO "moves" VALUES('F8QNKNpt',3,'f1c4',182000,4000,1800000246000);
INSERT INTO "moves" VALUES('F8QNKNpt',4,'b8c6',182000,4000,1800000246000);
INSERT INTO "moves" VALUES('F8QNKNpt',5,'d1h5',184000,5000,1800000246000);
INSERT INTO "moves" VALUES('F8QNKNpt',6,'g8f6',184000,5000,1800000246000);
INSERT INTO "moves" VALUES('F8QNKNpt',7,'h5f7',186000,6000,1800000246000);
INSERT INTO "moves" VALUES('JnII0yvu',1,'e2e4',1209600000,0,1800000243000);
INSERT INTO "moves" VALUES('JnII0yvu',2,'c7c5',1209600000,0,1800000243000);
INSERT INTO "moves" VALUES('JnII0yvu',3,'g1f3',1209600000,0,1800000243000);
INSERT INTO "moves" VALUES('Uii9ZJzb',1,'e2e4',90000,3000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',2,'e7e5',180000,3000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',3,'g1f3',90000,4000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',4,'b8c6',182000,4000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',5,'f1c4',90000,5000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',6,'f8c5',184000,5000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',7,'c2c3',90000,6000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',8,'g8f6',186000,6000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',9,'d2d3',90000,7000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',10,'d7d6',188000,7000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',11,'b2b4',90000,7000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',12,'c5b6',190000,7000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',13,'a2a4',90000,7000,1800000259000);
INSERT INTO "moves" VALUES('Uii9ZJzb',14,'a7a5',192000,7000,1800000259000);
INSERT INTO "moves" VALUES('hsn3MU77',1,'c2c4',180000,3000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',2,'b8c6',180000,3000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',3,'d2d4',182000,4000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',4,'c6d4',182000,4000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',5,'d1b3',184000,5000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',6,'d4b3',184000,5000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',7,'c4c5',186000,6000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',8,'b3c1',186000,6000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',9,'b2b3',188000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',10,'c1b3',188000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',11,'c5c6',190000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',12,'b3a1',190000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',13,'h2h3',192000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',14,'d7c6',192000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',15,'g2g4',194000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',16,'c8g4',194000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',17,'f2f3',196000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',18,'g4h3',196000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',19,'f1g2',198000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',20,'h3g2',198000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',21,'h1h6',200000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',22,'g7h6',200000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',23,'b1d2',202000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',24,'d8d2',202000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',25,'e1f2',204000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',26,'d2a2',204000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',27,'f2e3',206000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',28,'a2e2',206000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',29,'e3d4',208000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',30,'g2f3',208000,7000,1800000003000);
INSERT INTO "moves" VALUES('hsn3MU77',31,'d4c5',210000,7000,1800000003000);
INSERT INTO "moves" VALUES('mcEsLnQd',1,'d2d4',180000,3000,1800000249000);
INSERT INTO "moves" VALUES('mcEsLnQd',2,'d7d5',180000,3000,1800000249000);
CREATE TABLE nodes (
	epoch BIGINT NOT NULL, 
	alone BOOLEAN NOT NULL, 
	beats BIGINT NOT NULL, 
	heard_at BIGINT NOT NULL, 
	CONSTRAINT pk_nodes PRIMARY KEY (epoch)
);
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	role TEXT NOT NULL, 
	password_hash TEXT, 
	created_at BIGINT NOT NULL, audience TEXT DEFAULT 'everyone' NOT NULL, suspended_at BIGINT, deleted_at BIGINT, look_key TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES('organiser','Organiser','organiser','person','organiser',NULL,1798212742336,'everyone',NULL,NULL,'organlser');
INSERT INTO "players" VALUES('house-snail','Sleepy Snail',':house-snail','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-duckling','Dizzy Duckling',':house-duckling','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-tadpole','Tiny Tadpole',':house-tadpole','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-mole','Muddled Mole',':house-mole','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-lamb','Lively Lamb',':house-lamb','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-hamster','Hasty Hamster',':house-hamster','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-frog','Friendly Frog',':house-frog','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-puffin','Plucky Puffin',':house-puffin','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-hedgehog','Humble Hedgehog',':house-hedgehog','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-squirrel','Speedy Squirrel',':house-squirrel','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-gecko','Giggly Gecko',':house-gecko','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-koala','Kindly Koala',':house-koala','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-beaver','Bustling Beaver',':house-beaver','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-meerkat','Merry Meerkat',':house-meerkat','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-tortoise','Tidy Tortoise',':house-tortoise','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-walrus','Witty Walrus',':house-walrus','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-badger','Bold Badger',':house-badger','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-heron','Hopeful Heron',':house-heron','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-dolphin','Daring Dolphin',':house-dolphin','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-camel','Careful Camel',':house-camel','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-fox','Fearless Fox',':house-fox','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-raven','Riddling Raven',':house-raven','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-wolf','Watchful Wolf',':house-wolf','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-panther','Patient Panther',':house-panther','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-elephant','Earnest Elephant',':house-elephant','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-tiger','Thoughtful Tiger',':house-tiger','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-owl','Wise Old Owl',':house-owl','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-bear','Brave Brown Bear',':house-bear','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-lynx','Leaping Lynx',':house-lynx','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-eagle','Eager Eagle',':house-eagle','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-lion','Lordly Lion',':house-lion','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-unicorn','Uncanny Unicorn',':house-unicorn','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-griffin','Grand Griffin',':house-griffin','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('house-dragon','Dazzling Dragon',':house-dragon','house','player',NULL,1798212742336,'everyone',NULL,NULL,NULL);
INSERT INTO "players" VALUES('81249d50dfadb5db','Three','three','person','player',NULL,1800000000000,'everyone',NULL,NULL,'three');
INSERT INTO "players" VALUES('00d175fa0db41b27','Four','four','person','player',NULL,1800000000000,'everyone',NULL,NULL,'four');
INSERT INTO "players" VALUES('7bdd3de2cae49968','Teacher','teacher','person','teacher',NULL,1800000000000,'everyone',NULL,NULL,'teacher');
INSERT INTO "players" VALUES('8029b7f16976d130','Nimble Tiger 43','nimble tiger 43','person','player',NULL,1800000243000,'class',NULL,NULL,'nlrnbletlger43');
INSERT INTO "players" VALUES('b167d84e86112bc3','One','one','person','player','$argon2id$v=19$m=19456,t=2,p=1$IQHT8R8iZI43Mc32vJvYig$zCrlQeTNuPrE00BDurOuuBT5yciQwnGmtfUMsvijaHI',1800000243000,'everyone',NULL,NULL,'one');
INSERT INTO "players" VALUES('a63162902e909a23','Two','two','person','player',NULL,1800000243000,'everyone',NULL,NULL,'tvvo');
INSERT INTO "players" VALUES('936532923382d027','Five','five','person','player',NULL,1800000259000,'everyone',NULL,NULL,'flve');
INSERT INTO "players" VALUES('f5ece7ec22bbe9c8','Robot','robot','bot','player',NULL,1800000259000,'everyone',NULL,NULL,'robot');
CREATE TABLE playing (
	player_id TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	CONSTRAINT pk_playing PRIMARY KEY (player_id), 
	CONSTRAINT fk_playing_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_playing_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "playing" VALUES('b167d84e86112bc3','mcEsLnQd');
INSERT INTO "playing" VALUES('a63162902e909a23','mcEsLnQd');
CREATE TABLE puzzles (
	id TEXT NOT NULL, 
	position TEXT NOT NULL, 
	fen TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	asked INTEGER NOT NULL, 
	rating INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	credit TEXT NOT NULL, 
	game_id TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "puzzles" VALUES('5bcc96657220','5bcc96657220','2r3k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1','a7a6 e2e8 c8e8 e1e8',2,1500,'imported','Lichess puzzle ccccc',NULL);
INSERT INTO "puzzles" VALUES('dd4d1b291b2a','dd4d1b291b2a','rn1qkbnr/p1ppp2p/1p4P1/7Q/3P4/3B4/PPP2PbP/RNB1K1NR b KQkq - 0 6','g8f6 g6h7 f6h5 d3g6',2,815,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('f49af17885b4','f49af17885b4','rn1qkb1r/p1ppp2P/1p3n2/7Q/3P4/3B4/PPP2PbP/RNB1K1NR b KQkq - 0 7','f6h5 d3g6',1,509,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('46b89f1679e0','46b89f1679e0','r1b2rk1/pppp1ppp/8/2b1P3/2BN2nq/8/PP3PPP/RNBQR1K1 w - - 1 11','d4f3 h4f2 g1h1 f2g1 e1g1 g4f2',3,1499,'starter','An unknown player against Gioachino Greco, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('45b293b79e26','45b293b79e26','r1b2rk1/pppp1ppp/8/2b1P3/2B3n1/5N2/PP3qPP/RNBQR1K1 w - - 0 12','g1h1 f2g1 e1g1 g4f2',2,1384,'starter','An unknown player against Gioachino Greco, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('c01915e58c4d','c01915e58c4d','r1b2rk1/pppp1ppp/8/2b1P3/2B3n1/5N2/PP4PP/RNBQR1qK w - - 2 13','f3g1 g4f2',1,594,'starter','An unknown player against Gioachino Greco, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('4a041d2cd809','4a041d2cd809','r1b3nr/pppkq2p/1bnp4/4p1BQ/2BPP3/2P5/PP3PPP/RN3RK1 b - - 0 11','e7g7 c4e6 d7e6 h5e8 c6e7 d4d5',3,1733,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('8549381f7f7e','8549381f7f7e','r1b3nr/pppk2qp/1bnpB3/4p1BQ/3PP3/2P5/PP3PPP/RN3RK1 b - - 2 12','d7e6 h5e8 c6e7 d4d5',2,1047,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('2596068920cf','2596068920cf','r1b1Q1nr/ppp3qp/1bnpk3/4p1B1/3PP3/2P5/PP3PPP/RN3RK1 b - - 1 13','g8e7 d4d5',1,782,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('80ea433ef91a','80ea433ef91a','rnbq1bnr/pppp3p/7k/5Qp1/2BPP2P/8/PPP2PP1/RNB1K2R b KQ - 0 9','h6g7 f5f7 g7h6 h4g5',2,1093,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('2775354664a1','2775354664a1','rnbq1bnr/pppp1Qkp/8/6p1/2BPP2P/8/PPP2PP1/RNB1K2R b KQ - 2 10','g7h6 h4g5',1,650,'starter','Gioachino Greco against an unknown player, Italy, about 1620',NULL);
INSERT INTO "puzzles" VALUES('b2a9c2ce2ebe','b2a9c2ce2ebe','rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P1b1/2N5/PPPP1PPP/R1BQK2R b KQkq - 0 5','g4d1 c4f7 e8e7 c3d5',2,1036,'starter','Kermur de Légal against Saint Brie, Paris, 1750',NULL);
INSERT INTO "puzzles" VALUES('b0db18602044','b0db18602044','rn1qkbnr/ppp2B1p/3p2p1/4N3/4P3/2N5/PPPP1PPP/R1BbK2R b KQkq - 0 6','e8e7 c3d5',1,658,'starter','Kermur de Légal against Saint Brie, Paris, 1750',NULL);
INSERT INTO "puzzles" VALUES('beb2bafec23c','beb2bafec23c','r5k1/ppp3p1/3pb3/5r1p/6K1/8/PB3bPP/RN1Q3R w - - 0 20','g4h3 f5f3',1,1154,'starter','Alexander Hoffmann against Alexander Petrov, Warsaw, 1844',NULL);
INSERT INTO "puzzles" VALUES('789e5a57ee59','789e5a57ee59','rnb1k1nr/p2p1ppp/3B4/1p1NPN1P/6P1/3P1Q2/P1P1K3/q5b1 b kq - 1 20','b8a6 f5g7 e8d8 f3f6 g8f6 d6e7',3,1620,'starter','Adolf Anderssen against Lionel Kieseritzky, London, 1851',NULL);
INSERT INTO "puzzles" VALUES('fd3da8e538f4','fd3da8e538f4','r1b1k1nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 b kq - 0 21','e8d8 f3f6 g8f6 d6e7',2,1407,'starter','Adolf Anderssen against Lionel Kieseritzky, London, 1851',NULL);
INSERT INTO "puzzles" VALUES('eeb9d133eed8','eeb9d133eed8','r1bk2nr/p2p1pNp/n2B1Q2/1p1NP2P/6P1/3P4/P1P1K3/q5b1 b - - 2 22','g8f6 d6e7',1,873,'starter','Adolf Anderssen against Lionel Kieseritzky, London, 1851',NULL);
INSERT INTO "puzzles" VALUES('bdc5c11a877b','bdc5c11a877b','1r2k1r1/pbpQnp1p/1b3P2/8/8/B1PB1q2/P4PPP/3R2K1 b - - 0 21','e8d7 d3f5 d7e8 f5d7 e8d8 a3e7',3,1517,'starter','Adolf Anderssen against Jean Dufresne, Berlin, 1852',NULL);
INSERT INTO "puzzles" VALUES('5bbd18045ec7','5bbd18045ec7','1r4r1/pbpknp1p/1b3P2/5B2/8/B1P2q2/P4PPP/3R2K1 b - - 1 22','d7e8 f5d7 e8d8 a3e7',2,1091,'starter','Adolf Anderssen against Jean Dufresne, Berlin, 1852',NULL);
INSERT INTO "puzzles" VALUES('f98ee2e8540f','f98ee2e8540f','1r2k1r1/pbpBnp1p/1b3P2/8/8/B1P2q2/P4PPP/3R2K1 b - - 3 23','e8f8 a3e7',1,714,'starter','Adolf Anderssen against Jean Dufresne, Berlin, 1852',NULL);
INSERT INTO "puzzles" VALUES('05259ef7799f','05259ef7799f','2k1rb1r/ppp3pp/2n2q2/3p1b2/2B2P2/2P1BQ2/PP1N1P1P/2KR3R w - - 0 14','c4d5 f6c3 b2c3 f8a3',2,1476,'starter','Schulder against Samuel Boden, London, 1853',NULL);
INSERT INTO "puzzles" VALUES('edbc84c9c4d2','edbc84c9c4d2','2k1rb1r/ppp3pp/2n5/3B1b2/5P2/2q1BQ2/PP1N1P1P/2KR3R w - - 0 15','b2c3 f8a3',1,558,'starter','Schulder against Samuel Boden, London, 1853',NULL);
INSERT INTO "puzzles" VALUES('21e9980af55c','21e9980af55c','4kb1r/p2B1ppp/4qn2/4p1B1/4P3/1Q6/PPP2PPP/2KR4 b k - 0 15','f6d7 b3b8 d7b8 d1d8',2,1120,'starter','Paul Morphy against the Duke of Brunswick and Count Isouard, Paris, 1858',NULL);
INSERT INTO "puzzles" VALUES('067cda8fd32d','067cda8fd32d','1Q2kb1r/p2n1ppp/4q3/4p1B1/4P3/8/PPP2PPP/2KR4 b k - 1 16','d7b8 d1d8',1,493,'starter','Paul Morphy against the Duke of Brunswick and Count Isouard, Paris, 1858',NULL);
INSERT INTO "puzzles" VALUES('de19fd00a394','de19fd00a394','3r2k1/p4ppp/2p5/4Pb2/3b1P2/1rP2N2/3BQ1PP/2KR3R w - - 0 19','d2e1 d4e3 d1d2 b3b1',2,1250,'starter','Jakob Rosanes against Adolf Anderssen, Breslau, 1862',NULL);
INSERT INTO "puzzles" VALUES('ee8deff7caaa','ee8deff7caaa','r3k3/pbpqb1r1/1p2Q1B1/3pP1B1/3P4/8/PPP4P/5RK1 b - - 0 26','g7g6 e6g6 e8d8 f1f8 d7e8 g6e8',3,1383,'starter','Wilhelm Steinitz against Augustus Mongredien, London, 1862',NULL);
INSERT INTO "puzzles" VALUES('ecc896d81401','ecc896d81401','r3k3/pbpqb3/1p4Q1/3pP1B1/3P4/8/PPP4P/5RK1 b - - 0 27','e8d8 f1f8 d7e8 g6e8',2,1253,'starter','Wilhelm Steinitz against Augustus Mongredien, London, 1862',NULL);
INSERT INTO "puzzles" VALUES('064a1145cf6d','064a1145cf6d','r2k1R2/pbpqb3/1p4Q1/3pP1B1/3P4/8/PPP4P/6K1 b - - 2 28','d7e8 g6e8',1,700,'starter','Wilhelm Steinitz against Augustus Mongredien, London, 1862',NULL);
INSERT INTO "puzzles" VALUES('ea91c34cb4c9','ea91c34cb4c9','r1bq2nr/pppp1k1p/6p1/2b1Q3/4P3/8/PPPP1PPP/RNB1K2R b KQ - 0 7','d7d6 e5h8',1,739,'starter','An unknown player against Joseph Blackburne, England, 1884',NULL);
INSERT INTO "puzzles" VALUES('7e86d0d0ed82','7e86d0d0ed82','r6Q/ppp2k1p/3p2p1/5b2/4P1nq/2P4P/PP1P1bP1/RNB2R1K w - - 2 13','h8a8 h4h3 g2h3 f5e4',2,1043,'starter','An unknown player against Joseph Blackburne, England, 1884',NULL);
INSERT INTO "puzzles" VALUES('a292afbf0a48','a292afbf0a48','Q7/ppp2k1p/3p2p1/5b2/4P1n1/2P4q/PP1P1bP1/RNB2R1K w - - 0 14','g2h3 f5e4',1,507,'starter','An unknown player against Joseph Blackburne, England, 1884',NULL);
INSERT INTO "puzzles" VALUES('15935e180b4d','15935e180b4d','4rr2/1ppb2k1/2q3pB/p7/3n4/1BP5/PP3PP1/2K4Q b - - 3 26','g7f6 h1h4 f6e5 h4d4 e5f5 d4f4',3,1187,'starter','Wilhelm Steinitz against Mikhail Chigorin, Havana, 1892',NULL);
INSERT INTO "puzzles" VALUES('d61ce66e8374','d61ce66e8374','4rr2/1ppb4/2q2kpB/p7/3n3Q/1BP5/PP3PP1/2K5 b - - 5 27','f6e5 h4d4 e5f5 d4f4',2,990,'starter','Wilhelm Steinitz against Mikhail Chigorin, Havana, 1892',NULL);
INSERT INTO "puzzles" VALUES('24f3aa9805d4','24f3aa9805d4','4Qk2/pppb2p1/2np3p/2b5/2B2Bnq/2N5/PP4PP/4RR1K b - - 0 18','d7e8 f4d6',1,854,'starter','Rudolf Charousek against Jakob Wollner, Kassa, 1893',NULL);
INSERT INTO "puzzles" VALUES('580e1df0c750','580e1df0c750','rnb1kb1r/pp3ppp/2p2n2/4q3/4N3/3Q4/PPPB1PPP/2KR1BNR b kq - 1 8','f6e4 d3d8 e8d8 d2g5 d8c7 g5d8',3,1883,'starter','Richard Réti against Savielly Tartakower, Vienna, 1910',NULL);
INSERT INTO "puzzles" VALUES('3ac964439e5f','3ac964439e5f','rnbQkb1r/pp3ppp/2p5/4q3/4n3/8/PPPB1PPP/2KR1BNR b kq - 1 9','e8d8 d2g5 d8c7 g5d8',2,1116,'starter','Richard Réti against Savielly Tartakower, Vienna, 1910',NULL);
INSERT INTO "puzzles" VALUES('1b3ed4759971','1b3ed4759971','rnbk1b1r/pp3ppp/2p5/4q1B1/4n3/8/PPP2PPP/2KR1BNR b - - 1 10','d8c7 g5d8',1,692,'starter','Richard Réti against Savielly Tartakower, Vienna, 1910',NULL);
INSERT INTO "puzzles" VALUES('00123c15a956','00123c15a956','rn3r2/pbppq1p1/1p2pN2/8/3P2NP/6P1/PPP1BPkR/R3K3 b Q - 4 17','g2g1 e1d2',1,868,'starter','Edward Lasker against George Thomas, London, 1912',NULL);
INSERT INTO "puzzles" VALUES('761c35bdc4c9','761c35bdc4c9','r1b1kbnr/pppp1Npp/8/8/2Bnq3/8/PPPP1P1P/RNBQKR2 w Qkq - 0 7','c4e2 d4f3',1,864,'starter','Mühlock against Boris Kostić, Cologne, 1912',NULL);
INSERT INTO "puzzles" VALUES('8b2a49096144','8b2a49096144','r1b1kb1r/1p3ppp/p1n2Bq1/8/8/5B2/PPPQ1P1P/2KR3R b kq - 2 14','g6f6 f3c6 e8e7 h1e1 f6e5 d2d6',3,1639,'starter','Aron Nimzowitsch against Semyon Alapin, St Petersburg, 1914',NULL);
INSERT INTO "puzzles" VALUES('92e474c95336','92e474c95336','r1b1k2r/1p2bppp/p1B2q2/8/8/8/PPPQ1P1P/2KRR3 b kq - 0 16','e8f8 d2d8 e7d8 e1e8',2,975,'starter','Aron Nimzowitsch against Semyon Alapin, St Petersburg, 1914',NULL);
INSERT INTO "puzzles" VALUES('d4481c7d8a6d','d4481c7d8a6d','r1bQ1k1r/1p2bppp/p1B2q2/8/8/8/PPP2P1P/2KRR3 b - - 2 17','e7d8 e1e8',1,611,'starter','Aron Nimzowitsch against Semyon Alapin, St Petersburg, 1914',NULL);
INSERT INTO "puzzles" VALUES('9ddf81e78a18','9ddf81e78a18','3r2k1/p6p/6p1/2pP1p2/4r3/1PQ1KP2/PB4q1/2R2b2 w - - 0 28','f3e4 g2g3 e3d2 g3f2 d2d1 f2e2',3,1553,'starter','Aron Nimzowitsch against Siegbert Tarrasch, St Petersburg, 1914',NULL);
INSERT INTO "puzzles" VALUES('df4bf61a3262','df4bf61a3262','5rk1/p6p/6p1/2pPK3/4P3/1PQ5/PB5q/2R2b2 w - - 3 31','e5e6 f8e8 e6f6 h2f4',2,1106,'starter','Aron Nimzowitsch against Siegbert Tarrasch, St Petersburg, 1914',NULL);
INSERT INTO "puzzles" VALUES('ae477aea58bf','ae477aea58bf','4r1k1/p6p/4K1p1/2pP4/4P3/1PQ5/PB5q/2R2b2 w - - 5 32','e6d7 f1b5',1,804,'starter','Aron Nimzowitsch against Siegbert Tarrasch, St Petersburg, 1914',NULL);
INSERT INTO "puzzles" VALUES('cb5bde6076e4','cb5bde6076e4','Q7/ppp2kpp/8/2b5/4RP1q/8/PPP3bP/3R3K w - - 0 20','h1g2 h4g4 g2f1 g4f3 f1e1 f3f2',3,1182,'starter','Max Euwe against Richard Réti, Amsterdam, 1920',NULL);
INSERT INTO "puzzles" VALUES('9949a2552551','9949a2552551','Q7/ppp2kpp/8/2b5/4RPq1/8/PPP3KP/3R4 w - - 1 21','g2f1 g4f3 f1e1 f3f2',2,883,'starter','Max Euwe against Richard Réti, Amsterdam, 1920',NULL);
INSERT INTO "puzzles" VALUES('90deeca8f110','90deeca8f110','Q7/ppp2kpp/8/2b5/4RP2/5q2/PPP4P/3R1K2 w - - 3 22','f1e1 f3f2',1,618,'starter','Max Euwe against Richard Réti, Amsterdam, 1920',NULL);
INSERT INTO "puzzles" VALUES('23b000665dff','23b000665dff','r4rk1/pp4pp/2p3n1/3p2N1/2P2Pb1/3B1KP1/PP5q/R1BQ1RN1 w - - 1 21','f3g4 g6e5 f4e5 h7h5',2,1357,'starter','Glucksberg against Miguel Najdorf, Warsaw, about 1930',NULL);
INSERT INTO "puzzles" VALUES('b67ca7a04762','b67ca7a04762','r4rk1/pp4pp/2p5/3pn1N1/2P2PK1/3B2P1/PP5q/R1BQ1RN1 w - - 1 22','f4e5 h7h5',1,578,'starter','Glucksberg against Miguel Najdorf, Warsaw, about 1930',NULL);
INSERT INTO "puzzles" VALUES('5420561d78cc','5420561d78cc','r1bqk2r/pppn1pp1/4pn1p/8/3P4/B1PB4/P1P1QPPP/R3K1NR b KQkq - 2 9','b7b6 e2e6 d8e7 e6e7',2,1623,'starter','Alexander Alekhine against Vasic, Banja Luka, 1931',NULL);
INSERT INTO "puzzles" VALUES('308ca3eaaccb','308ca3eaaccb','r1bqk2r/p1pn1pp1/1p2Qn1p/8/3P4/B1PB4/P1P2PPP/R3K1NR b KQkq - 0 10','f7e6 d3g6',1,615,'starter','Alexander Alekhine against Vasic, Banja Luka, 1931',NULL);
INSERT INTO "puzzles" VALUES('695181524ce3','695181524ce3','r2q2r1/pQ5p/2p2R2/2k1p3/4P3/2PP4/P1P3PP/6K1 b - - 0 23','d8b6 f6c6 c5b5 c6b6',1,1281,'starter','José Raúl Capablanca against Herman Steiner, Los Angeles, 1933',NULL);
INSERT INTO "puzzles" VALUES('6d5b5439863e','6d5b5439863e','r5r1/pQ5p/1qR5/2k1p3/4P3/2PP4/P1P3PP/6K1 b - - 0 24','b6c6 b7b4',1,750,'starter','José Raúl Capablanca against Herman Steiner, Los Angeles, 1933',NULL);
INSERT INTO "puzzles" VALUES('d00569a07d6c','d00569a07d6c','2kr2nr/pp1n1ppp/2p1p3/8/1P1P1B2/2N2Q1P/1PPKBPP1/q6R b - - 1 12','a1h1 f3c6 b7c6 e2a6',2,1434,'starter','Esteban Canal against an unknown player, Budapest, 1934',NULL);
INSERT INTO "puzzles" VALUES('35d47c37c72e','35d47c37c72e','2kr2nr/pp1n1ppp/2Q1p3/8/1P1P1B2/2N4P/1PPKBPP1/7q b - - 0 13','b7c6 e2a6',1,624,'starter','Esteban Canal against an unknown player, Budapest, 1934',NULL);
INSERT INTO "puzzles" VALUES('8a7a01e79e7f','8a7a01e79e7f','rnbqkb1r/pp2pppp/2p2n2/8/4N3/5N2/PPPPQPPP/R1B1KB1R b KQkq - 2 5','b8d7 e4d6',1,1311,'starter','Paul Keres against Edward Arlamowski, Szczawno-Zdrój, 1950',NULL);
INSERT INTO "puzzles" VALUES('a5d73fdfaea5','a5d73fdfaea5','1Q6/5pk1/2p3p1/1p2N2p/1b5P/1b4n1/r5P1/3K4 w - - 10 39','d1c1 g3e2 c1b1 e2c3 b1c1 a2c2',3,1273,'starter','Donald Byrne against Bobby Fischer, New York, 1956',NULL);
INSERT INTO "puzzles" VALUES('4a3204e9c63b','4a3204e9c63b','1Q6/5pk1/2p3p1/1p2N2p/1b5P/1b6/r3n1P1/2K5 w - - 12 40','c1b1 e2c3 b1c1 a2c2',2,912,'starter','Donald Byrne against Bobby Fischer, New York, 1956',NULL);
INSERT INTO "puzzles" VALUES('44ded7eee208','44ded7eee208','1Q6/5pk1/2p3p1/1p2N2p/1b5P/1bn5/r5P1/1K6 w - - 14 41','b1c1 a2c2',1,740,'starter','Donald Byrne against Bobby Fischer, New York, 1956',NULL);
INSERT INTO "puzzles" VALUES('3e61a7b9b052','3e61a7b9b052','2r1q1k1/r4p1p/b3pBpQ/n3P2P/p2p3R/P5P1/2p2PB1/R5K1 b - - 1 30','e8f8 h6h7 g8h7 h5g6 h7g6 g2e4',3,1383,'starter','Bobby Fischer against Lhamsuren Myagmarsuren, Sousse, 1967',NULL);
INSERT INTO "puzzles" VALUES('a2d2e41732fc','a2d2e41732fc','5r2/pp3k2/6r1/q1p2Q2/3P4/6R1/PPP2PP1/1K6 b - - 1 28','g6f6 f5d7',1,691,'starter','Magnus Carlsen against Sipke Ernst, Wijk aan Zee, 2004',NULL);
INSERT INTO "puzzles" VALUES('47e31db74d27','47e31db74d27','5N1k/q5p1/7p/4P3/pp2Q3/8/1P4PP/2b4K b - - 0 34','a7e3 e4h7',1,638,'starter','Deep Fritz against Vladimir Kramnik, Bonn, 2006',NULL);
INSERT INTO "puzzles" VALUES('241c3707b70c','af5cbe45e7c3','r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3','g8f6 h5f7',1,512,'club','','F8QNKNpt');
CREATE TABLE ratings (
	player_id TEXT NOT NULL, 
	list TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	rated_at BIGINT, 
	CONSTRAINT pk_ratings PRIMARY KEY (player_id, list), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES('organiser','live',1000.0,500.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-snail','live',400.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-duckling','live',450.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-tadpole','live',500.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-mole','live',550.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-lamb','live',600.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-hamster','live',650.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-frog','live',700.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-puffin','live',750.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-hedgehog','live',800.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-squirrel','live',850.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-gecko','live',900.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-koala','live',950.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-beaver','live',1000.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-meerkat','live',1050.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-tortoise','live',1100.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-walrus','live',1150.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-badger','live',1200.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-heron','live',1250.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-dolphin','live',1300.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-camel','live',1350.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-fox','live',1400.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-raven','live',1450.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-wolf','live',1500.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-panther','live',1550.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-elephant','live',1600.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-tiger','live',1650.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-owl','live',1700.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-bear','live',1750.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-lynx','live',1800.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-eagle','live',1850.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-lion','live',1900.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-unicorn','live',2000.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-griffin','live',2100.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('house-dragon','live',2200.0,60.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('81249d50dfadb5db','live',1000.0,3.96689815089205353613e+02,8.99953974470205503299e-02,1,1800000213000);
INSERT INTO "ratings" VALUES('00d175fa0db41b27','live',1000.0,3.96689815089205353613e+02,8.99953974470205503299e-02,1,1800000213000);
INSERT INTO "ratings" VALUES('7bdd3de2cae49968','live',1000.0,500.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('8029b7f16976d130','live',600.0,500.0,0.09,0,NULL);
INSERT INTO "ratings" VALUES('b167d84e86112bc3','live',7.58524133147595762231e+02,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000246000);
INSERT INTO "ratings" VALUES('a63162902e909a23','live',1.24147586685240435147e+03,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000246000);
INSERT INTO "ratings" VALUES('936532923382d027','live',7.58524133147595762231e+02,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000259000);
INSERT INTO "ratings" VALUES('f5ece7ec22bbe9c8','live',1.24147586685240435147e+03,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000259000);
CREATE TABLE replaced_names (
	viewer_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	closed_at BIGINT, 
	CONSTRAINT pk_replaced_names PRIMARY KEY (viewer_id, player_id), 
	CONSTRAINT fk_replaced_names_viewer_id FOREIGN KEY(viewer_id) REFERENCES players (id), 
	CONSTRAINT fk_replaced_names_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "replaced_names" VALUES('81249d50dfadb5db','00d175fa0db41b27','Four',1800000243000,NULL);
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('history_awarded','true');
INSERT INTO "settings" VALUES('preferences','{"time_zone": "Europe/Oslo", "play_now_control": {"periods": [{"base_ms": 300000, "increment_ms": 3000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}, "play_now_length_ms": 1800000, "waits": {"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}, "play_now_timeout_rules": "fide"}');
INSERT INTO "settings" VALUES('heartbeat',1800000259000);
INSERT INTO "settings" VALUES('admission','{"sign_up": "code", "code": "9DXYRE"}');
INSERT INTO "settings" VALUES('puzzle_cursor',4);
CREATE TABLE trainer_attempts (
	player_id TEXT NOT NULL, 
	position TEXT NOT NULL, 
	solved BOOLEAN NOT NULL, 
	tried_at BIGINT NOT NULL, 
	PRIMARY KEY (player_id, position), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "trainer_attempts" VALUES('81249d50dfadb5db','2596068920cf',1,1800000243000);
CREATE TABLE trainer_ratings (
	player_id TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	rated_at BIGINT, 
	puzzle_id TEXT, 
	PRIMARY KEY (player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "trainer_ratings" VALUES('81249d50dfadb5db',1.0255413799186317192e+03,141.515152466546,8.99888641571547770459e-02,1,1800000243000,'4a3204e9c63b');
CREATE TABLE turns (
	game_id TEXT NOT NULL, 
	mover TEXT NOT NULL, 
	waiter TEXT NOT NULL, 
	deadline BIGINT NOT NULL, 
	PRIMARY KEY (game_id), 
	FOREIGN KEY(game_id) REFERENCES games (id), 
	FOREIGN KEY(mover) REFERENCES players (id), 
	FOREIGN KEY(waiter) REFERENCES players (id)
);
INSERT INTO "turns" VALUES('JnII0yvu','00d175fa0db41b27','81249d50dfadb5db',1802937843000);
CREATE TABLE unsearched_games (
	number INTEGER NOT NULL, 
	PRIMARY KEY (number), 
	FOREIGN KEY(number) REFERENCES games (number) ON DELETE CASCADE
);
INSERT INTO "unsearched_games" VALUES(1);
INSERT INTO "unsearched_games" VALUES(2);
INSERT INTO "unsearched_games" VALUES(4);
CREATE TABLE weekly_arenas (
	arena_id TEXT NOT NULL, 
	series TEXT NOT NULL, 
	set_by TEXT NOT NULL, 
	minute_of_week INTEGER NOT NULL, 
	due_at BIGINT NOT NULL, 
	latest BOOLEAN NOT NULL, 
	CONSTRAINT pk_weekly_arenas PRIMARY KEY (arena_id), 
	CONSTRAINT fk_weekly_arenas_arena_id FOREIGN KEY(arena_id) REFERENCES arenas (id), 
	CONSTRAINT fk_weekly_arenas_set_by FOREIGN KEY(set_by) REFERENCES players (id)
);
INSERT INTO "weekly_arenas" VALUES('wzHTMqNe','wzHTMqNe','7bdd3de2cae49968',4864,1801728243000,1);
CREATE INDEX ix_arenas_finished_at ON arenas (finished_at);
CREATE INDEX ix_credentials_player_id ON credentials (player_id);
CREATE INDEX ix_games_arena_id ON games (arena_id);
CREATE INDEX ix_games_black ON games (black, number);
CREATE INDEX ix_games_ended_at ON games (ended_at);
CREATE INDEX ix_games_white ON games (white, number);
CREATE INDEX ix_players_look_key ON players (look_key);
CREATE INDEX ix_groups_owner_id ON groups (owner_id);
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_replaced_names_player_id ON replaced_names (player_id);
CREATE INDEX ix_arenas_group_id ON arenas (group_id);
CREATE INDEX ix_invitations_invited ON invitations (invited);
CREATE INDEX ix_invitations_inviter ON invitations (inviter);
CREATE INDEX ix_invitations_expires_at ON invitations (expires_at);
CREATE INDEX ix_turns_waiter ON turns (waiter);
CREATE INDEX ix_turns_deadline ON turns (deadline);
CREATE INDEX ix_turns_mover ON turns (mover);
CREATE INDEX ix_holidays_player_id ON holidays (player_id);
CREATE INDEX ix_cups_player ON cups (player_id, won_at);
CREATE INDEX ix_archive ON games (ended_at, id, white, black, white_won, unrated);
CREATE INDEX ix_archive_speed ON games (speed, ended_at, id, white, black, white_won, unrated);
CREATE INDEX ix_archive_white ON games (white, ended_at, id, black, speed);
CREATE INDEX ix_archive_black ON games (black, ended_at, id, white, speed);
CREATE INDEX ix_rating_list ON ratings (list, value, player_id);
CREATE INDEX ix_weekly_arenas_series ON weekly_arenas (series);
CREATE INDEX ix_weekly_arenas_latest ON weekly_arenas (latest);
CREATE INDEX ix_puzzles_position ON puzzles (position);
CREATE INDEX ix_puzzles_rating ON puzzles (rating);
CREATE INDEX ix_puzzles_game_id ON puzzles (game_id);
CREATE INDEX ix_puzzles_origin ON puzzles (origin, rating);
CREATE INDEX ix_leases_epoch ON leases (epoch);
COMMIT;
