"""These clauses give the order in which the cards of the waste, the stock and the reserves enter the pool."""

from itertools import combinations

from kingsley.game.moves import RESERVE, WASTE, Pile
from kingsley.game.position import Position
from kingsley.sat.formula import FALSE, TRUE, Formula, Literal, Number, constant
from kingsley.sat.placements import ALL_RANKS, placement_of, rank_of

TALON = 0  # As a pile's number. The reserves count from 1.


class Order:
    """Cards are numbered: first the talon, which is the waste from its bottom and then the stock, and then each
    reserve from its top. `precedes[a][b]` says that card a enters before card b.
    """

    def __init__(self, formula: Formula, position: Position) -> None:
        piles = [[*position.waste, *position.stock], *(pile[::-1] for pile in position.reserves)]
        self.rank = [rank_of(card) for pile in piles for card in pile]
        self.pile = [number for number, pile in enumerate(piles) for _ in pile]
        self.cards, self.talon = range(len(self.rank)), range(len(piles[TALON]))
        self.stock = self.talon[len(position.waste) :]
        self.first_pool = placement_of(position).pool
        self._formula = formula
        self.precedes = [[FALSE] * len(self.cards) for _ in self.cards]
        for a, b in combinations(self.cards, 2):
            self.precedes[a][b] = self._new_pair(a, b)
            self.precedes[b][a] = -self.precedes[a][b]
        self._require_a_stack()
        self._require_no_circles()

    def source(self, card: int) -> Pile:
        """Return where a player takes it from."""
        return WASTE if self.pile[card] == TALON else Pile(RESERVE, self.pile[card])

    def pool_after(self, card: int | None) -> list[Number]:
        """Count for each rank the cards in the pool once this one has entered. None stands for the start."""
        if card is None:
            return list(map(constant, self.first_pool))
        runs: list[dict[int, Number]] = [{} for _ in ALL_RANKS]
        for other in self.cards:
            # A reserve's cards enter in turn, and talon cards above this one are dealt in turn. Such a run is a
            # number as it stands. Any other card is a run of one.
            is_in_run = self.pile[other] != TALON or card < other
            run = runs[self.rank[other]].setdefault(self.pile[other] if is_in_run else -1 - other, [])
            run.append(TRUE if other == card else self.precedes[other][card])
        return [self._formula.total([constant(self.first_pool[rank]), *runs[rank].values()]) for rank in ALL_RANKS]

    def is_before(self, first: int | None, second: int) -> Literal:
        return TRUE if first is None else self.precedes[first][second]

    def follows_at_once(self, first: int | None, second: int) -> Literal:
        """Return a literal which says that no card enters between the two."""
        formula = self._formula
        between = (formula.all_of([self.is_before(first, other), self.precedes[other][second]]) for other in self.cards)
        return formula.all_of([self.is_before(first, second), *(-flag for flag in between)])

    def _new_pair(self, a: int, b: int) -> Literal:
        if self.pile[a] == self.pile[b] != TALON:
            return TRUE
        return FALSE if b < self.stock.start else self._formula.new_flag()

    def _require_a_stack(self) -> None:
        """A talon card that goes before a later one goes before that is dealt, and so before all the rest."""
        for a, b in combinations(self.talon[:-1], 2):
            self._formula.require(-self.precedes[a][b], self.precedes[a][b + 1])

    def _require_no_circles(self) -> None:
        precedes, pile = self.precedes, self.pile
        for a, b, c in combinations(self.cards, 3):
            if (pile[a] == pile[b] != TALON and b > a + 1) or (pile[b] == pile[c] != TALON and c > b + 1):
                continue  # It follows from the clauses for neighbours in that reserve.
            self._formula.require(precedes[a][b], precedes[b][c], precedes[c][a])
            if pile[c] != TALON:  # Within the talon, the stack rules this circle out.
                self._formula.require(precedes[b][a], precedes[c][b], precedes[a][c])
