"""This module writes a refutation's formula in the form that every SAT solver reads, with a legend of its variables."""

import io
import json
from collections.abc import Iterator

from kingsley.game.cards import RANKS
from kingsley.game.position import Position
from kingsley.sat.formula import TRUE, Formula, Number
from kingsley.sat.links import Links
from kingsley.sat.model import Model
from kingsley.sat.process import Refutation

_INTRODUCTION = """Legend. docs/sat.md says why every win satisfies the clauses. Variable 1 is true, so -1 is false.
A count is a list of literals, for "at least 1", "at least 2" and so on. It is no more than the length of its list.
Variables that are not listed only add up or combine these, or belong to a link."""


def dimacs(refutation: Refutation) -> str:
    """The same position and links always give the same clauses, so these are the ones that were refuted."""
    clauses = io.StringIO()
    formula = Formula(lambda clause: print(*clause, 0, file=clauses))
    model = Model(formula, refutation.position)
    comments = [
        "Every win from this position would satisfy the formula, and Kingsley found it unsatisfiable.",
        json.dumps(refutation.position.to_json()),
        *_INTRODUCTION.splitlines(),
        *_cards(refutation.position),
        *(f"{meaning}: {' '.join(map(str, literals))}" for meaning, literals in _variables(model) if _vary(literals)),
    ]
    links = Links(model)
    for link in refutation.links:
        first_variable = formula.variables + 1
        links.add(link)
        ranks = " ".join(rank for rank, count in zip(RANKS, link.cards, strict=True) for _ in range(count))
        ends = f"{'the start' if link.first is None else f'card {link.first}'} to card {link.second}"
        comments.append(f"link from {ends}, for [{ranks}] in the cells: {first_variable} to {formula.variables}")
    body = clauses.getvalue()
    sizes = "p cnf {} {}".format(formula.variables, body.count("\n"))
    return "\n".join([*(f"c {line}" for line in comments), sizes, body])


def _vary(literals: Number) -> bool:
    return any(abs(literal) != TRUE for literal in literals)


def _cards(position: Position) -> Iterator[str]:
    piles = {"the waste, from its bottom": position.waste, "the stock, from its top": position.stock}
    piles |= {f"reserve {number}, from its top": pile[::-1] for number, pile in enumerate(position.reserves, 1)}
    cards = ((card, f"{place} of {title}") for title, pile in piles.items() for place, card in enumerate(pile, 1))
    return (f"card {number} is {card}, number {place}" for number, (card, place) in enumerate(cards))


def _variables(model: Model) -> Iterator[tuple[str, Number]]:
    order, refills = model.order, model.refills
    for card in order.cards:
        for other in order.cards[card + 1 :]:
            yield f"card {card} enters the pool before card {other}", [order.precedes[card][other]]
        yield f"card {card} goes to a cell", [model.goes_to_a_cell[card]]
        yield f"card {card} goes to a rising foundation, if not to a cell", [model.rises[card]]
        yield f"card {card} refills a cell", [refills.is_refill[card]]
        yield f"card {card} finds the cells free", [refills.is_free[card]]
        placement = model.after[card]
        places = "in the pool", "in the cells", "on foundations", "on rising foundations", "on falling foundations"
        for place, counts in zip(
            places, [model.pool_after[card], placement.cells, placement.home, *placement.piles], strict=True
        ):
            yield from _by_rank(f"{place} after card {card}", counts)
    for dealt, cells in refills.cells_at.items():
        yield from _by_rank(f"in the cells once {dealt} cards of the waste and the stock are dealt", cells)
    for rank, splits in enumerate(model.directions.by_count if model.directions else ()):
        for count, (risen, _) in splits.items():
            yield f"count of {RANKS[rank]} on rising foundations while {count} are on foundations", risen


def _by_rank(place: str, counts: list[Number]) -> Iterator[tuple[str, Number]]:
    return ((f"count of {rank} {place}", count) for rank, count in zip(RANKS, counts, strict=True))
