"""One call steps every game of an environment, and deals anew those that have ended."""

from typing import NamedTuple

from kingsley.kernels.core.board import EncodedPosition, foundation_cards
from kingsley.kernels.core.counts import NO_CARDS, one_card
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel
from kingsley.kernels.environment.actions import Actions, list_legal_actions, take_action
from kingsley.kernels.environment.observations import Parts, observe
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.players.shuffle import Shuffles, deal_shuffle
from kingsley.kernels.referee import set_up
from kingsley.kernels.routing.router import Router

# A game's order is the number of an action, or one of these.
DEAL = -1  # It gets the next of the shuffles.
SET_UP = -2  # It begins at the given position.
STAY = -3


class Games(NamedTuple):
    """Each array has an item, or a row, for each game."""

    tables: Array
    games: Array
    masks: Array


class Steps(NamedTuple):
    """A call writes an item, or a row, for each game. They begin as zeros."""

    observations: Array
    rewards: Array
    terminated: Array


@entry
def step_games(
    kind: Kind,
    board: Record,
    router: Router,
    actions: Actions,
    parts: Parts,
    games: Games,
    orders: Array,
    shuffles: Shuffles,
    position: EncodedPosition,
    steps: Steps,
) -> None:
    """Carry out each game's order. Dealing overwrites the position."""
    shuffles_used = 0
    for number in range(len(orders)):
        table, game, mask = games.tables[number], games.games[number], games.masks[number]
        order = orders[number]
        actions.last.length = 0
        if order == DEAL:
            deal_shuffle(position, shuffles, shuffles_used)
            shuffles_used += 1
        if order in (DEAL, SET_UP):
            _begin_game(board, table, game, position)
        elif order != STAY:
            game.steps += 1
            if mask[order]:
                take_action(board, router, actions, table, game, order)
                steps.rewards[number] = game.home == board.all_cards

        if game.home == board.all_cards:  # Cards could still be taken back, but the game is over.
            for action in range(len(mask)):
                mask[action] = 0
            steps.terminated[number] = True
        else:
            steps.terminated[number] = not list_legal_actions(kind, board, router, actions, table, game, mask)
        observe(parts, table, game, steps.observations[number])


@kernel
def _begin_game(board: Record, table: Record, game: Record, position: EncodedPosition) -> None:
    set_up(table, position)
    game.home = foundation_cards(board, position.foundations)
    game.in_stock = NO_CARDS
    for rank in position.stock:
        game.in_stock += one_card(int64(rank))
    game.steps = game.ranks_routed = game.ranks_with_room = 0
