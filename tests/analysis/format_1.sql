-- A database of format 1, with made-up results. Every later version must open it, so never edit this file.
PRAGMA application_id = 1265070956;
PRAGMA user_version = 1;

CREATE TABLE series (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL, player TEXT NOT NULL, UNIQUE (game, rules, player)
);
INSERT INTO series VALUES (1, 'acey-and-kingsley', 'written', 'solver'), (2, 'acey-and-kingsley', 'written', 'casual');

CREATE TABLE sittings (
    id INTEGER PRIMARY KEY, series INTEGER NOT NULL REFERENCES series, first_seed TEXT NOT NULL, version TEXT NOT NULL,
    method TEXT NOT NULL, max_nodes INTEGER NOT NULL, time_limit REAL, memory INTEGER NOT NULL, seconds REAL NOT NULL
);
INSERT INTO sittings VALUES
    (1, 1, '00000000000000000001', '1.0.0', 'auto', 500, NULL, 512, 1.5),
    (2, 2, '99999999999999999998', '1.0.0', 'auto', 500, 2.5, 512, 0.25);

CREATE TABLE results (
    series INTEGER NOT NULL REFERENCES series, seed TEXT NOT NULL, verdict TEXT NOT NULL, nodes INTEGER NOT NULL,
    sitting INTEGER NOT NULL REFERENCES sittings, PRIMARY KEY (series, seed)
) WITHOUT ROWID;
INSERT INTO results VALUES
    (1, '00000000000000000001', 'winnable', 120, 1),
    (1, '00000000000000000002', 'unwinnable', 40, 1),
    (1, '00000000000000000003', 'undecided', 500, 1),
    (2, '99999999999999999998', 'lost', 0, 2),
    (2, '99999999999999999999', 'won', 0, 2);
