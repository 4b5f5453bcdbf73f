BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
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
	finished_at BIGINT, timeout_rules TEXT DEFAULT 'lichess' NOT NULL,
	CONSTRAINT pk_arenas PRIMARY KEY (id),
	CONSTRAINT fk_arenas_created_by FOREIGN KEY(created_by) REFERENCES players (id)
);
INSERT INTO "arenas" VALUES('KBOH0aiK','3+2 arena','{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',3600000,1800000000000,'organiser',1800000000000,1,0,0,'{"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1800000000000,1800000003000,NULL,3000,0,1800000243000,'chesscom');
INSERT INTO "arenas" VALUES('1LHs66b3','3+2 arena','{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',3600000,1800000243000,'organiser',1800000243000,1,0,0,'{"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1800000243000,1800000243000,NULL,3600000,0,NULL,'fide');
CREATE TABLE credentials (
	digest TEXT NOT NULL,
	kind TEXT NOT NULL,
	player_id TEXT NOT NULL,
	created_at BIGINT NOT NULL,
	expires_at BIGINT,
	CONSTRAINT pk_credentials PRIMARY KEY (digest),
	CONSTRAINT fk_credentials_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "credentials" VALUES('32a874d0de517cc378e022663c4975c070f83d7ce247acbdba34eeb57f963516','token','05e24c510f620e03',1800000243000,NULL);
INSERT INTO "credentials" VALUES('77c051bf2bbe82cae86a437efe44aed5fbae608276382023d2eb16919e5d058d','session','02f890914297dd72',1800000243000,NULL);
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
INSERT INTO "entrants" VALUES('KBOH0aiK','0a5c7ebefe56ef3e',0,243000,NULL,0,0,0,NULL);
INSERT INTO "entrants" VALUES('KBOH0aiK','7b0d625f96bb9ba6',1,243000,NULL,0,0,0,NULL);
INSERT INTO "entrants" VALUES('1LHs66b3','05e24c510f620e03',0,3000,NULL,0,0,0,'awHwzREa');
INSERT INTO "entrants" VALUES('1LHs66b3','02f890914297dd72',1,3000,NULL,0,0,0,'awHwzREa');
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
	unrated TEXT, timeout_rules TEXT DEFAULT 'lichess' NOT NULL, explanation TEXT,
	CONSTRAINT pk_games PRIMARY KEY (number),
	CONSTRAINT fk_games_arena_id FOREIGN KEY(arena_id) REFERENCES arenas (id),
	CONSTRAINT fk_games_black FOREIGN KEY(black) REFERENCES players (id),
	CONSTRAINT fk_games_white FOREIGN KEY(white) REFERENCES players (id),
	CONSTRAINT uq_games_id UNIQUE (id)
);
INSERT INTO "games" VALUES(1,'z5DzSe4l','KBOH0aiK','0a5c7ebefe56ef3e','7b0d625f96bb9ba6',1000,1000,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000003000,31,210000,NULL,NULL,0,1800000213000,'flag',NULL,1800000213000,0,0,NULL,'chesscom','White has a king and a knight, which Chess.com counts as too little to win on time here.');
INSERT INTO "games" VALUES(2,'H4As9JxZ','1LHs66b3','05e24c510f620e03','02f890914297dd72',1000,1000,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000246000,7,0,NULL,NULL,0,NULL,'mate',1,1800000246000,241,-241,NULL,'fide',NULL);
INSERT INTO "games" VALUES(3,'awHwzREa','1LHs66b3','02f890914297dd72','05e24c510f620e03',759,1241,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}',30000,1,1800000249000,0,0,1800000249000,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'fide',NULL);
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
INSERT INTO "moves" VALUES('H4As9JxZ',1,'e2e4',180000,3000,1800000246000);
INSERT INTO "moves" VALUES('H4As9JxZ',2,'e7e5',180000,3000,1800000246000);
INSERT INTO "moves" VALUES('H4As9JxZ',3,'f1c4',182000,4000,1800000246000);
INSERT INTO "moves" VALUES('H4As9JxZ',4,'b8c6',182000,4000,1800000246000);
INSERT INTO "moves" VALUES('H4As9JxZ',5,'d1h5',184000,5000,1800000246000);
INSERT INTO "moves" VALUES('H4As9JxZ',6,'g8f6',184000,5000,1800000246000);
INSERT INTO "moves" VALUES('H4As9JxZ',7,'h5f7',186000,6000,1800000246000);
INSERT INTO "moves" VALUES('awHwzREa',1,'d2d4',180000,3000,1800000249000);
INSERT INTO "moves" VALUES('awHwzREa',2,'d7d5',180000,3000,1800000249000);
INSERT INTO "moves" VALUES('z5DzSe4l',1,'c2c4',180000,3000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',2,'b8c6',180000,3000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',3,'d2d4',182000,4000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',4,'c6d4',182000,4000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',5,'d1b3',184000,5000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',6,'d4b3',184000,5000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',7,'c4c5',186000,6000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',8,'b3c1',186000,6000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',9,'b2b3',188000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',10,'c1b3',188000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',11,'c5c6',190000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',12,'b3a1',190000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',13,'h2h3',192000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',14,'d7c6',192000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',15,'g2g4',194000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',16,'c8g4',194000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',17,'f2f3',196000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',18,'g4h3',196000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',19,'f1g2',198000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',20,'h3g2',198000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',21,'h1h6',200000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',22,'g7h6',200000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',23,'b1d2',202000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',24,'d8d2',202000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',25,'e1f2',204000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',26,'d2a2',204000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',27,'f2e3',206000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',28,'a2e2',206000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',29,'e3d4',208000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',30,'g2f3',208000,7000,1800000003000);
INSERT INTO "moves" VALUES('z5DzSe4l',31,'d4c5',210000,7000,1800000003000);
CREATE TABLE players (
	id TEXT NOT NULL,
	name TEXT NOT NULL,
	name_key TEXT NOT NULL,
	kind TEXT NOT NULL,
	role TEXT NOT NULL,
	password_hash TEXT,
	created_at BIGINT NOT NULL,
	CONSTRAINT pk_players PRIMARY KEY (id),
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES('organiser','Organiser','organiser','person','organiser',NULL,1798207534999);
INSERT INTO "players" VALUES('house-snail','Sleepy Snail',':house-snail','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-duckling','Dizzy Duckling',':house-duckling','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-tadpole','Tiny Tadpole',':house-tadpole','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-mole','Muddled Mole',':house-mole','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-lamb','Lively Lamb',':house-lamb','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-hamster','Hasty Hamster',':house-hamster','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-frog','Friendly Frog',':house-frog','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-puffin','Plucky Puffin',':house-puffin','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-hedgehog','Humble Hedgehog',':house-hedgehog','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-squirrel','Speedy Squirrel',':house-squirrel','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-gecko','Giggly Gecko',':house-gecko','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-koala','Kindly Koala',':house-koala','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-beaver','Bustling Beaver',':house-beaver','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-meerkat','Merry Meerkat',':house-meerkat','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-tortoise','Tidy Tortoise',':house-tortoise','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-walrus','Witty Walrus',':house-walrus','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-badger','Bold Badger',':house-badger','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-heron','Hopeful Heron',':house-heron','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-dolphin','Daring Dolphin',':house-dolphin','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-camel','Careful Camel',':house-camel','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-fox','Fearless Fox',':house-fox','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-raven','Riddling Raven',':house-raven','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-wolf','Watchful Wolf',':house-wolf','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-panther','Patient Panther',':house-panther','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-elephant','Earnest Elephant',':house-elephant','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-tiger','Thoughtful Tiger',':house-tiger','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('house-owl','Wise Old Owl',':house-owl','house','player',NULL,1798207534999);
INSERT INTO "players" VALUES('0a5c7ebefe56ef3e','Three','three','person','player',NULL,1800000000000);
INSERT INTO "players" VALUES('7b0d625f96bb9ba6','Four','four','person','player',NULL,1800000000000);
INSERT INTO "players" VALUES('05e24c510f620e03','One','one','person','player','$argon2id$v=19$m=19456,t=2,p=1$JhCf+C8bT6Qwv0NerMcoiA$SQkRKrYMOb4SGhiYSmF+5pgWTZgvpvoOeCuf2XIzHZ8',1800000243000);
INSERT INTO "players" VALUES('02f890914297dd72','Two','two','person','player',NULL,1800000243000);
CREATE TABLE playing (
	player_id TEXT NOT NULL,
	game_id TEXT NOT NULL,
	CONSTRAINT pk_playing PRIMARY KEY (player_id),
	CONSTRAINT fk_playing_game_id FOREIGN KEY(game_id) REFERENCES games (id),
	CONSTRAINT fk_playing_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "playing" VALUES('02f890914297dd72','awHwzREa');
INSERT INTO "playing" VALUES('05e24c510f620e03','awHwzREa');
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
INSERT INTO "ratings" VALUES('0a5c7ebefe56ef3e','live',1000.0,3.96689815089205353613e+02,8.99953974470205503299e-02,1,1800000213000);
INSERT INTO "ratings" VALUES('7b0d625f96bb9ba6','live',1000.0,3.96689815089205353613e+02,8.99953974470205503299e-02,1,1800000213000);
INSERT INTO "ratings" VALUES('05e24c510f620e03','live',1.24147586685240435147e+03,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000246000);
INSERT INTO "ratings" VALUES('02f890914297dd72','live',7.58524133147595762231e+02,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000246000);
CREATE TABLE settings (
	name TEXT NOT NULL,
	value JSON NOT NULL,
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('preferences','{"time_zone": "Europe/Oslo", "play_now_control": {"periods": [{"base_ms": 420000, "increment_ms": 2000, "delay_ms": 0, "moves": null}], "kind": "clock", "black_periods": [], "move_ms": 0, "warnings": []}, "play_now_length_ms": 1800000, "waits": {"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}, "play_now_timeout_rules": "uschess"}');
INSERT INTO "settings" VALUES('heartbeat',1800000259000);
CREATE INDEX ix_arenas_finished_at ON arenas (finished_at);
CREATE INDEX ix_credentials_player_id ON credentials (player_id);
CREATE INDEX ix_games_arena_id ON games (arena_id);
CREATE INDEX ix_games_black ON games (black, number);
CREATE INDEX ix_games_ended_at ON games (ended_at);
CREATE INDEX ix_games_white ON games (white, number);
COMMIT;
