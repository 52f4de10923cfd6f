"""PySolFC's saves: real ones where they are at hand, and some that are written here in the same format."""

import io
import os
import pickle
import random
import sys
from types import ModuleType

import pytest

import kingsley
from commands import records, run
from kingsley.formats.reading import read_entries
from kingsley.game.cards import DECK
from kingsley.game.moves import STOCK, names_of
from kingsley.game.position import position_after, table_of
from reference_data import SHARED, position_of, recorded

IDS = {"acey-and-kingsley": 814, "aces-and-kings": 800, "racing-aces": 820, "deuces-and-queens": 911}


@pytest.fixture
def saved(monkeypatch):
    """Makes the save of a game of random moves, and returns it with those."""
    for name in ("pysollib", "pysollib.game", "pysollib.move"):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))

    def record(module, name, **fields):
        kind = vars(sys.modules[module]).setdefault(name, type(name, (), {"__module__": module}))
        vars(instance := kind()).update(fields)
        return instance

    def save(game="acey-and-kingsley", rules="pysol", undone=0, game_id=None, number=617 | 1 << 1000, extra=None):
        table, chance, steps, moves = table_of(kingsley.deal(617, game, rules)), random.Random(1), [], []
        names = sorted(table.piles, key=lambda name: "rfswt".index(name.kind))
        for _ in range(40):
            moves.append(chance.choice(table.legal_moves()))
            played = table.play(moves[-1])
            for source, target in [played.move, *([(STOCK, played.move.source)] if played.refill else [])]:
                ends = {"from_stack_id": names.index(source), "to_stack_id": names.index(target)}
                steps.append([record("pysollib.move", "AMoveMove", **ends)])
        items = ["PySolFC", "3.6.1", (3, 6, 1), 0, 1, game_id or IDS[game], number, extra, len(names)]
        for name in names:
            items.append(len(table.piles[name]))
            items += [each for card in table.piles[name] for each in (card, 1)]
        seen = []
        for index, item in enumerate(items):
            if item in DECK:
                items[index] = 52 * seen.count(item) + DECK.index(item)
                seen.append(item)
        history = record("pysollib.game", "GameMoves", history=steps + steps[:undone], index=len(steps))
        pickler = pickle.Pickler(file := io.BytesIO(), 5)
        for item in (*items, 1, 0, None, None, history, [], None, None, "EOF"):
            pickler.dump(item)
        return file.getvalue(), tuple(moves)

    return save


def opened(data, game=None, rules=None):
    return next(read_entries(io.BytesIO(data), game, rules)).saved_game


@pytest.mark.parametrize("game", IDS)
@pytest.mark.parametrize("rules", ["pysol", "pysol-manual"])
def test_a_save_gives_its_position_seed_and_moves(saved, game, rules):
    data, moves = saved(game, rules, undone=3)
    start = kingsley.deal(617, game, rules)
    assert opened(data, rules=rules) == (position_after(start, moves), 617, start, moves)


def test_a_number_that_names_another_deal_is_no_seed(saved):
    assert [opened(saved(number=number)[0]).seed for number in (618, 32_617 | 1 << 1000, 1 << 999)] == [None] * 3


def test_the_commands_read_a_save(saved):
    data = saved()[0]
    (solution,) = records(run("solve --file - --json --max-nodes 1000", data))
    assert solution["seed"] == "617" and solution["position"] == kingsley.read_position(data).to_json()
    assert "Read as Acey and Kingsley, pysol rules" in run("hint --file - --max-nodes 1000", data).stdout
    (review,) = records(run("review --file - --json --max-nodes 1000", data))
    assert (
        review
        == {"seed": "617"} | kingsley.review(opened(data).start, names_of(opened(data).moves), max_nodes=1000).to_json()
    )
    assert records(run("rate --file - --player casual --json", data))[0]["rules"] == "pysol"


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ({"game_id": 8}, {}, "a save of FreeCell"),
        ({"game_id": 12345}, {}, "id 12345"),
        ({}, {"rules": "written"}, "choose pysol or pysol-manual"),
        ({}, {"game": "racing-aces"}, "contradicts"),
        ({"extra": bytes(10**6)}, {}, "too large"),
    ],
)
def test_refusals(saved, changes, options, cause):
    with pytest.raises(kingsley.InputError, match=cause):
        kingsley.read_position(saved(**changes)[0], **options)


def test_a_cut_or_damaged_save_is_an_error_or_the_same_position(saved):
    data, chance, refused = saved()[0], random.Random(1), 0
    for length in range(2, len(data), 23):
        with pytest.raises(kingsley.InputError, match="damaged or cut"):
            opened(data[:length])
    for _ in range(300):
        place = chance.randrange(2, len(data))
        try:
            position = opened(data[:place] + chance.randbytes(1) + data[place + 1 :]).position
            assert position.stock == opened(data).position.stock
        except kingsley.InputError:
            refused += 1
    assert refused > 150


def test_nothing_in_a_save_is_run(saved, tmp_path):
    class Makes:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(kingsley.InputError, match="damaged"):
        opened(saved(extra=Makes())[0])
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "body",
    [
        pickle.EMPTY_DICT + pickle.EMPTY_TUPLE + (pickle.DUP + pickle.TUPLE2) * 200 + pickle.NONE + pickle.SETITEM,
        pickle.BYTEARRAY8 + (2**40).to_bytes(8, "little"),
        pickle.BINBYTES8 + (2**40).to_bytes(8, "little"),
    ],
    ids=["a key that takes years to hash", "a huge array", "huge bytes"],
)
def test_a_small_file_cannot_take_much_time_or_memory(body):
    with pytest.raises(kingsley.InputError, match="damaged"):
        opened(b"\x80\x05" + body + pickle.STOP)


def test_real_saves():
    for expected in recorded("saves/expected.jsonl"):
        data = (SHARED / "pysolfc" / "saves" / expected["file"]).read_bytes()
        if "refuse" in expected:
            with pytest.raises(kingsley.InputError, match=expected["refuse"]):
                opened(data)
            continue
        position, seed, start, moves = opened(data)
        assert position == position_of(expected["position"]) == position_after(start, moves)
        assert str(seed) == expected["seed"] or (seed, expected["seed"][:2]) == (None, "ms")
        # After an Undo of a refill alone, the earlier refills count as turns by hand.
        assert list(names_of(moves)) == expected["moves"] or (expected["auto_deal"] and start.rules == "pysol-manual")
