"""What docs/proofs.md and docs/checking.md say of their examples, on real piles."""

import re
from dataclasses import replace
from pathlib import Path

import kingsley
from commands import run
from kingsley.checking.pool import PooledGame, Search
from kingsley.game.cards import RANKS
from kingsley.game.moves import FOUNDATION, TABLEAU
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.sat.placements import counts_of, leaves_foundations
from naive import can_be_won

DOCS = Path(__file__).resolve().parents[1] / "docs"


def blocks(heading):
    section = (DOCS / "proofs.md").read_text("utf-8").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^```text\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


def examples(heading, rules="written"):
    """Only the cards that the page shows."""
    for block in (each for each in blocks(heading) if each.startswith("Rising:")):
        rows = {name: tuple(cards.split()) for name, cards in (line.split(":") for line in block.splitlines())}
        piles = [RANKS[: RANKS.index(top) + 1] for top in rows["Rising"]]
        piles += [RANKS[RANKS.index(top) :][::-1] for top in rows["Falling"]]
        cells = tuple(() if card == "-" else (card,) for card in rows["Cells"])
        rest = ((), ()), cells, rows.get("Waste", ()), rows.get("Stock", ())
        yield Position("acey-and-kingsley", f"{rules}+cells={len(cells)}", tuple(map(tuple, piles)), *rest)


def rearrangements(position, kinds=(FOUNDATION, TABLEAU)):
    found, seen = [position], {up_to_symmetry(position)}
    for each in found:
        for move in table_of(each).legal_moves():
            if move.source.kind in kinds and move.target.kind in kinds:
                after = position_after(each, [move])
                found += [] if up_to_symmetry(after) in seen else [after]
                seen.add(up_to_symmetry(after))
    return found


def wanted(positions):
    tables = map(table_of, positions)
    ranks = {rank for table in tables for pile in table.variant.piles[FOUNDATION] for rank in table.wanted_ranks(pile)}
    return "".join(RANKS[rank - 1] for rank in sorted(ranks))


def shown_counts(heading):
    rows = (line.split() for block in blocks(heading) for line in block.splitlines() if line.endswith("steps down"))
    return [(tuple(map(int, row[2:15])), int(row[16])) for row in rows]


def pool_and_descent(position):
    pool = counts_of([*position.foundations, *position.tableau])
    return pool, sum(max(0, one - other) for one, other in zip((4, *pool), (*pool, 4), strict=True))


def test_counts():
    before, after = examples("Foundations as counts")
    assert [wanted(rearrangements(each, [FOUNDATION])) for each in (before, after)] == [RANKS, "28TQ"]
    assert shown_counts("Foundations as counts") == [pool_and_descent(before), pool_and_descent(after)]


def test_needless_parking():
    (position,) = examples("No needless parking")
    assert position.play("w-t1") == position.play("w-f1").play("f1-t1")


def test_entering():
    (position,) = examples("The entering rule")
    assert rearrangements(position) == [position] and wanted([position]) == "25Q"
    assert shown_counts("The entering rule") == [pool_and_descent(position)]
    assert leaves_foundations(counts_of([*position.foundations, *position.tableau, "8"]), counts_of(["34JJ"]))


def test_deadlines():
    (position,) = examples("Deadlines")
    assert kingsley.solve(position).verdict == "unwinnable" and can_be_won(position) is False
    piles = (*[tuple(RANKS)] * 4, *[tuple(RANKS[::-1])] * 3, tuple("KQJT9876"))
    assert can_be_won(replace(position, foundations=piles, tableau=tuple(zip("432A")), waste=("5",)))


def test_the_pooled_game():
    assert len(rearrangements(*examples("The pooled game"))) >= 24


def test_locks():
    (position,) = examples("Locks")
    reached = rearrangements(position)
    assert all({("7",), ("8",)} <= set(each.tableau) for each in reached) and "9" not in wanted(reached)
    assert leaves_foundations(pool_and_descent(position)[0], counts_of(["345"]))


def test_exits():
    (position,) = examples("Exits")
    game = PooledGame(position)
    assert Search(game, lambda: None).exits(game.waste).nonzero()[0].tolist() == [5, 6]
    assert kingsley.solve(position).verdict == "unwinnable" and can_be_won(position) is False


def test_restrictions():
    (position,) = examples("Restrictions", "written+no-transfer")
    with_those_cells = [each for each in rearrangements(position) if counts_of(each.tableau) == counts_of(["3JJ"])]
    assert wanted(with_those_cells) == RANKS


def test_the_explanation_is_the_one_that_solve_prints():
    shown = (DOCS / "checking.md").read_text("utf-8").partition("$ kingsley solve 71\n...\n")[2].partition("```")[0]
    assert shown and shown in run("solve 71").stdout
