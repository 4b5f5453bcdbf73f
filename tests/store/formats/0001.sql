BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
	finished_at BIGINT,
	CONSTRAINT pk_arenas PRIMARY KEY (id),
	CONSTRAINT fk_arenas_created_by FOREIGN KEY(created_by) REFERENCES players (id)
);
INSERT INTO "arenas" VALUES('T9qScxDL','3+2 arena','{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}]}',3600000,1800000000000,'organiser',1800000000000,1,0,0,'{"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}',1800000000000,1800000000000,NULL,3600000,0,NULL);
CREATE TABLE credentials (
	digest TEXT NOT NULL,
	kind TEXT NOT NULL,
	player_id TEXT NOT NULL,
	created_at BIGINT NOT NULL,
	expires_at BIGINT,
	CONSTRAINT pk_credentials PRIMARY KEY (digest),
	CONSTRAINT fk_credentials_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "credentials" VALUES('32a874d0de517cc378e022663c4975c070f83d7ce247acbdba34eeb57f963516','token','e963589212701a9c',1800000000000,NULL);
INSERT INTO "credentials" VALUES('77c051bf2bbe82cae86a437efe44aed5fbae608276382023d2eb16919e5d058d','session','9523272a5e7a6f71',1800000000000,NULL);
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
INSERT INTO "entrants" VALUES('T9qScxDL','e963589212701a9c',0,3000,NULL,0,0,0,'mWxvl0FH');
INSERT INTO "entrants" VALUES('T9qScxDL','9523272a5e7a6f71',1,3000,NULL,0,0,0,'mWxvl0FH');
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
	unrated TEXT,
	CONSTRAINT pk_games PRIMARY KEY (number),
	CONSTRAINT fk_games_arena_id FOREIGN KEY(arena_id) REFERENCES arenas (id),
	CONSTRAINT fk_games_black FOREIGN KEY(black) REFERENCES players (id),
	CONSTRAINT fk_games_white FOREIGN KEY(white) REFERENCES players (id),
	CONSTRAINT uq_games_id UNIQUE (id)
);
INSERT INTO "games" VALUES(1,'yN97jL5N','T9qScxDL','9523272a5e7a6f71','e963589212701a9c',1000,1000,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}]}',30000,1,1800000003000,7,0,NULL,NULL,0,NULL,'mate',1,1800000003000,241,-241,NULL);
INSERT INTO "games" VALUES(2,'mWxvl0FH','T9qScxDL','e963589212701a9c','9523272a5e7a6f71',759,1241,'{"periods": [{"base_ms": 180000, "increment_ms": 2000, "delay_ms": 0, "moves": null}]}',30000,1,1800000006000,0,0,1800000006000,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "moves" VALUES('mWxvl0FH',1,'d2d4',180000,3000,1800000006000);
INSERT INTO "moves" VALUES('mWxvl0FH',2,'d7d5',180000,3000,1800000006000);
INSERT INTO "moves" VALUES('yN97jL5N',1,'e2e4',180000,3000,1800000003000);
INSERT INTO "moves" VALUES('yN97jL5N',2,'e7e5',180000,3000,1800000003000);
INSERT INTO "moves" VALUES('yN97jL5N',3,'f1c4',182000,4000,1800000003000);
INSERT INTO "moves" VALUES('yN97jL5N',4,'b8c6',182000,4000,1800000003000);
INSERT INTO "moves" VALUES('yN97jL5N',5,'d1h5',184000,5000,1800000003000);
INSERT INTO "moves" VALUES('yN97jL5N',6,'g8f6',184000,5000,1800000003000);
INSERT INTO "moves" VALUES('yN97jL5N',7,'h5f7',186000,6000,1800000003000);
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
INSERT INTO "players" VALUES('organiser','Organiser','organiser','person','organiser',NULL,1798195478984);
INSERT INTO "players" VALUES('house-snail','Sleepy Snail',':house-snail','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-duckling','Dizzy Duckling',':house-duckling','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-tadpole','Tiny Tadpole',':house-tadpole','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-mole','Muddled Mole',':house-mole','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-lamb','Lively Lamb',':house-lamb','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-hamster','Hasty Hamster',':house-hamster','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-frog','Friendly Frog',':house-frog','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-puffin','Plucky Puffin',':house-puffin','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-hedgehog','Humble Hedgehog',':house-hedgehog','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-squirrel','Speedy Squirrel',':house-squirrel','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-gecko','Giggly Gecko',':house-gecko','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-koala','Kindly Koala',':house-koala','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-beaver','Bustling Beaver',':house-beaver','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-meerkat','Merry Meerkat',':house-meerkat','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-tortoise','Tidy Tortoise',':house-tortoise','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-walrus','Witty Walrus',':house-walrus','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-badger','Bold Badger',':house-badger','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-heron','Hopeful Heron',':house-heron','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-dolphin','Daring Dolphin',':house-dolphin','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-camel','Careful Camel',':house-camel','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-fox','Fearless Fox',':house-fox','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-raven','Riddling Raven',':house-raven','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-wolf','Watchful Wolf',':house-wolf','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-panther','Patient Panther',':house-panther','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-elephant','Earnest Elephant',':house-elephant','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-tiger','Thoughtful Tiger',':house-tiger','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('house-owl','Wise Old Owl',':house-owl','house','player',NULL,1798195478984);
INSERT INTO "players" VALUES('e963589212701a9c','One','one','person','player','$argon2id$v=19$m=19456,t=2,p=1$DGxx+7Hn9IMSYgEu+8vsjw$AxhZq/l6dwm4vXAtDwVEx1W2RLR44OpynTZFc27UKu8',1800000000000);
INSERT INTO "players" VALUES('9523272a5e7a6f71','Two','two','person','player',NULL,1800000000000);
CREATE TABLE playing (
	player_id TEXT NOT NULL,
	game_id TEXT NOT NULL,
	CONSTRAINT pk_playing PRIMARY KEY (player_id),
	CONSTRAINT fk_playing_game_id FOREIGN KEY(game_id) REFERENCES games (id),
	CONSTRAINT fk_playing_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "playing" VALUES('e963589212701a9c','mWxvl0FH');
INSERT INTO "playing" VALUES('9523272a5e7a6f71','mWxvl0FH');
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
INSERT INTO "ratings" VALUES('e963589212701a9c','live',7.58524133147595762231e+02,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000003000);
INSERT INTO "ratings" VALUES('9523272a5e7a6f71','live',1.24147586685240435147e+03,3.96689815089205353613e+02,8.99982941312333500905e-02,1,1800000003000);
CREATE TABLE settings (
	name TEXT NOT NULL,
	value JSON NOT NULL,
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('preferences','{"time_zone": "Europe/Oslo", "play_now_control": {"periods": [{"base_ms": 420000, "increment_ms": 2000, "delay_ms": 0, "moves": null}]}, "play_now_length_ms": 1800000, "waits": {"rest_ms": 3000, "rematch_ms": 30000, "third_meeting_ms": 120000, "first_move_ms": 30000, "house_ms": 45000}}');
INSERT INTO "settings" VALUES('heartbeat',1800000016000);
CREATE INDEX ix_arenas_finished_at ON arenas (finished_at);
CREATE INDEX ix_credentials_player_id ON credentials (player_id);
CREATE INDEX ix_games_arena_id ON games (arena_id);
CREATE INDEX ix_games_black ON games (black, number);
CREATE INDEX ix_games_ended_at ON games (ended_at);
CREATE INDEX ix_games_white ON games (white, number);
COMMIT;
