-- A dump of a database that version 1.3.0 wrote. Every later version must open it, so never edit this file.
PRAGMA application_id = 1265070956;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE plays (  -- Version 1.0.0 neither writes nor reads it.
        sitting INTEGER PRIMARY KEY REFERENCES sittings,
        play_version INTEGER NOT NULL
    );
INSERT INTO "plays" VALUES(1,4);
INSERT INTO "plays" VALUES(2,1);
CREATE TABLE results (
        series INTEGER NOT NULL REFERENCES series,
        seed TEXT NOT NULL,  -- Padded to 20 digits: seeds outgrow SQLite's integers.
        verdict TEXT NOT NULL,
        nodes INTEGER NOT NULL,
        sitting INTEGER NOT NULL REFERENCES sittings,
        PRIMARY KEY (series, seed)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,'00000000000000000007','lost',12188,1);
INSERT INTO "results" VALUES(1,'00000000000000000008','lost',152011,1);
INSERT INTO "results" VALUES(1,'00000000000000000009','won',18508,1);
INSERT INTO "results" VALUES(2,'00000000000000000007','lost',12188,2);
INSERT INTO "results" VALUES(2,'00000000000000000008','lost',1634367,2);
INSERT INTO "results" VALUES(2,'00000000000000000009','won',274676,2);
INSERT INTO "results" VALUES(3,'00000000000000000007','unwinnable',44,3);
INSERT INTO "results" VALUES(3,'00000000000000000008','winnable',508,3);
INSERT INTO "results" VALUES(3,'00000000000000000009','winnable',302,3);
CREATE TABLE series (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL, rules TEXT NOT NULL, player TEXT NOT NULL,
        UNIQUE (game, rules, player)
    );
INSERT INTO "series" VALUES(1,'acey-and-kingsley','pysol','expert');
INSERT INTO "series" VALUES(2,'acey-and-kingsley','pysol','master');
INSERT INTO "series" VALUES(3,'acey-and-kingsley','pysol','solver');
CREATE TABLE sittings (  -- One command's work on one series.
        id INTEGER PRIMARY KEY,
        series INTEGER NOT NULL REFERENCES series,
        first_seed TEXT NOT NULL,
        version TEXT NOT NULL,
        method TEXT NOT NULL, max_nodes INTEGER NOT NULL, time_limit REAL, memory INTEGER NOT NULL,
        seconds REAL NOT NULL
    );
INSERT INTO "sittings" VALUES(1,1,'00000000000000000007','1.3.0','exact',100000000,NULL,512,9.88861939986236393451e-02);
INSERT INTO "sittings" VALUES(2,2,'00000000000000000007','1.3.0','exact',100000000,NULL,512,1.51157021700055338442e+00);
INSERT INTO "sittings" VALUES(3,3,'00000000000000000007','1.3.0','exact',100000000,NULL,512,2.86143999983323737978e-03);
COMMIT;
