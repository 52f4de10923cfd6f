-- A dump of a database that version 1.1.0 wrote. Every later version must open it, so never edit this file.
PRAGMA application_id = 1265070956;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE plays (  -- Version 1.0.0 neither writes nor reads it.
        sitting INTEGER PRIMARY KEY REFERENCES sittings,
        play_version INTEGER NOT NULL
    );
INSERT INTO "plays" VALUES(1,2);
INSERT INTO "plays" VALUES(3,1);
CREATE TABLE results (
        series INTEGER NOT NULL REFERENCES series,
        seed TEXT NOT NULL,  -- Padded to 20 digits: seeds outgrow SQLite's integers.
        verdict TEXT NOT NULL,
        nodes INTEGER NOT NULL,
        sitting INTEGER NOT NULL REFERENCES sittings,
        PRIMARY KEY (series, seed)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,'00000000000000000001','won',16586,1);
INSERT INTO "results" VALUES(1,'00000000000000000002','won',52686,1);
INSERT INTO "results" VALUES(1,'00000000000000000003','won',16662,1);
INSERT INTO "results" VALUES(2,'00000000000000000001','winnable',611,2);
INSERT INTO "results" VALUES(2,'00000000000000000002','winnable',1564,2);
INSERT INTO "results" VALUES(2,'00000000000000000003','winnable',463,2);
INSERT INTO "results" VALUES(3,'00000000000000000007','lost',135,3);
INSERT INTO "results" VALUES(3,'00000000000000000008','lost',138,3);
INSERT INTO "results" VALUES(3,'00000000000000000009','lost',135,3);
CREATE TABLE series (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL, rules TEXT NOT NULL, player TEXT NOT NULL,
        UNIQUE (game, rules, player)
    );
INSERT INTO "series" VALUES(1,'acey-and-kingsley','written','expert');
INSERT INTO "series" VALUES(2,'acey-and-kingsley','written','solver');
INSERT INTO "series" VALUES(3,'acey-and-kingsley','written+no-transfer','casual');
CREATE TABLE sittings (  -- One command's work on one series.
        id INTEGER PRIMARY KEY,
        series INTEGER NOT NULL REFERENCES series,
        first_seed TEXT NOT NULL,
        version TEXT NOT NULL,
        method TEXT NOT NULL, max_nodes INTEGER NOT NULL, time_limit REAL, memory INTEGER NOT NULL,
        seconds REAL NOT NULL
    );
INSERT INTO "sittings" VALUES(1,1,'00000000000000000001','1.1.0','auto',3000,NULL,512,5.15726230000836949329e-02);
INSERT INTO "sittings" VALUES(2,2,'00000000000000000001','1.1.0','auto',3000,NULL,512,4.16415099971345625817e-03);
INSERT INTO "sittings" VALUES(3,3,'00000000000000000007','1.1.0','auto',4000000,NULL,512,8.42158999603270785883e-04);
COMMIT;
