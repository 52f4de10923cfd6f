"""This module says what a player can do at a table: her gestures, and whether she is stuck.

It needs no kernel, so never waits.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import islice

from kingsley.game.cards import RANK_OF
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Move, Pile
from kingsley.game.position import Position, table_of
from kingsley.game.symmetry import sorted_heights
from kingsley.game.table import Table
from kingsley.game.transfers import layouts_in_reach

Gesture = tuple[Move, ...]  # A move, after the transfers that make room for it.

_MAX_LAYOUTS = 3000  # More than eight foundations can have.
_MAX_POSITIONS = 400  # Within Python's limit on recursion, and quick enough for every move.


def first_gesture(plan: Sequence[Move]) -> Gesture:
    transfers = next((number for number, move in enumerate(plan) if not move.is_transfer), len(plan))
    return tuple(plan[: transfers + 1])


def gestures(table: Table) -> list[Gesture]:
    """Return each legal move, and for each top card that no foundation takes, the fewest transfers after which one
    does.
    """
    legal = table.legal_moves()
    found: list[Gesture] = [(move,) for move in legal]
    can_go_home = {move.source for move in legal if move.brings_home}
    others = {STOCK, *table.variant.piles[FOUNDATION], *can_go_home}
    stuck = {pile: RANK_OF.get(cards[-1]) for pile, cards in table.piles.items() if cards and pile not in others}
    for transfers, _, takers in islice(layouts_in_reach(table), _MAX_LAYOUTS):
        for pile, rank in list(stuck.items()):
            if rank in takers:
                found.append((*transfers, Move(pile, takers[rank])))
                del stuck[pile]
        if not stuck:
            break
    return found


def plain_ways_home(table: Table, found: Sequence[Gesture]) -> list[Gesture]:
    """Return a gesture for each card that fits as the foundations lie, and on foundations of only one kind."""
    ways: dict[Pile, list[Gesture]] = defaultdict(list)
    for gesture in found:
        if gesture[0].brings_home:
            ways[gesture[0].source].append(gesture)
    sequences = table.variant.game.foundations
    return [own[0] for own in ways.values() if len({sequences[move.target.number - 1] for (move,) in own}) == 1]


def is_stuck(position: Position) -> bool:
    """Return True only if every way of shifting the cards was tried, and none frees a card or brings one more home."""
    if position.stock or position.is_won:
        return False
    table = table_of(position)
    foundations = table.group(FOUNDATION)
    tableau = table.group(TABLEAU)
    cards_left = table.cards_left
    seen: set[Hashable] = set()

    def is_progress(move: Move) -> bool:
        """A play that only makes up for a take-back is no progress."""
        frees_a_card = move.source.kind in (RESERVE, WASTE.kind)
        return frees_a_card or (move.brings_home and table.cards_left == cards_left)

    def may_get_on() -> bool:
        tableau_ranks = sorted("".join(card[0] for card in pile) for pile in tableau)
        key = *sorted_heights(map(len, foundations)), *tableau_ranks
        if key in seen:
            return False
        seen.add(key)
        moves = table.legal_moves()
        if len(seen) > _MAX_POSITIONS or any(map(is_progress, moves)):
            return True
        for move in moves:
            table.play(move)
            if may_get_on():
                return True
            table.piles[move.source].append(table.piles[move.target].pop())  # This undoes the move.
        return False

    return not may_get_on()
