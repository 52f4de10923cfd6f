"""The next move, for someone with a game in front of them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kingsley.engine.commitments import list_commitments
from kingsley.engine.jit import Array
from kingsley.engine.router import SHORTEST
from kingsley.engine.state import ALL_NEEDED, ANY_FOUNDATION, NO_MOVE, PILE, STOCK, WASTE, parts_of
from kingsley.game.cards import RANKS, UNSEEN
from kingsley.game.position import Position
from kingsley.game.rules import find_game, find_rules
from kingsley.game.table import TURN, Move, Table, replay
from kingsley.game.validation import check_position
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode
from kingsley.solving.expansion import abstract, expand
from kingsley.solving.players import Expert
from kingsley.solving.results import UNDECIDED, UNWINNABLE, WINNABLE, Hint
from kingsley.solving.searcher import Searcher
from kingsley.solving.solver import Solver

_QUICK_LOOK = 10_000  # Nodes. A move whose win is found this fast leaves a game that is easy to go on with.
_MAX_COMMITMENTS, _MAX_DISTANCE = 1000, 128
_ADVICE = "This is advice, not proof"


def hint(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Hint:
    """The next move and the reason for it. The options are those of `solve`.

    With every card known the solver answers, and following its hints wins a winnable game. With unseen cards ("?")
    the expert player answers, and the verdict is None.
    """
    solver = Solver(Budget(method, max_nodes, time_limit, memory))
    check_position(position)
    if position.has_unseen_cards:
        move, why = _experts_move(position)
        return Hint(move, f"{why} {_ADVICE}: some cards are unseen.", None)
    if position.is_won:
        return Hint(None, "The game is won: every card is on a foundation.", WINNABLE)
    solution = solver.decide(position)
    if solution.verdict == UNWINNABLE:
        return Hint(None, f"The game can no longer be won. {solution.reason}", UNWINNABLE)
    if solution.moves is None:
        move, why = _experts_move(position)
        return Hint(move or Table(position).legal_moves()[0], f"{why} {_ADVICE}. {solution.reason}", UNDECIDED)
    plan = _safe_plan(solver, position, solution.moves, max_nodes)
    return Hint(plan[0], f"{_purpose(position, plan)} The game can still be won.", WINNABLE)


def _safe_plan(solver: Solver, position: Position, win: Sequence[Move], max_nodes: int) -> Sequence[Move]:
    """Moves up to a commitment, a move that cannot be undone, after which the solver finds a win afresh.

    Following a winning line would not do: asked again, the solver may begin by undoing its last move. But a plan's
    first move leaves the rest of that plan on offer, and only a better or nearer plan can displace it. So hints
    reach a commitment, and a game has only so many of those.
    """
    searcher, nodes_left = solver.searcher_for(position.game, position.rules), max_nodes
    for nodes in (_QUICK_LOOK, max_nodes // 10):
        for line in _lines_to_commitments(searcher, position, abstract(position, win)):
            plan = expand(searcher.board, searcher.space, position, line, SHORTEST)
            if plan and nodes_left > 0:
                outlook = solver.decide(replay(position, plan).position, max(min(nodes, nodes_left), 1))
                if outlook.verdict == WINNABLE:
                    return plan
                nodes_left -= outlook.nodes
    return win


def _lines_to_commitments(searcher: Searcher, position: Position, win: Array) -> Iterator[Array]:
    """First the winning line's own way, if it takes no card back. Then all such ways, and then the rest."""
    for length, move in enumerate(win.tolist(), 1):
        _, source, target = parts_of(move)
        if source == STOCK or WASTE <= source < PILE or length == len(win):
            yield win[:length]
        if source == STOCK or WASTE <= source < PILE or target != ANY_FOUNDATION:
            break
    arguments = searcher.kind, searcher.board, searcher.space, encode(position)
    for only_plays in (True, False):
        lines = np.zeros((_MAX_COMMITMENTS, _MAX_DISTANCE), np.int64)
        searcher.space.work.style, searcher.space.work.keeps_stacks = ALL_NEEDED, False
        prepare(("hints", searcher.game), lambda: list_commitments(*arguments, True, np.zeros((0, 0), np.int64)))
        for line in lines[: list_commitments(*arguments, only_plays, lines)]:
            yield line[line != NO_MOVE]


def _experts_move(position: Position) -> tuple[Move | None, str]:
    game = find_game(position.game)
    expert, guess = Expert(game, find_rules(game, position.rules)), _with_waste_guessed(position)
    plan = _experts_plan(expert, guess)
    if not plan or _goes_in_circles(expert, guess):
        plan = [TURN] if position.stock else []
    return (plan[0], _purpose(guess, plan)) if plan else (None, "No move that is left brings more cards home.")


def _experts_plan(expert: Expert, position: Position) -> list[Move]:
    line = expert.plan(encode(position)).line
    # Real piles may not allow the whole plan: see `_settle` in solver.py.
    return next(filter(None, (expert.real_moves(position, line[:length]) for length in range(len(line), 0, -1))), [])


def _goes_in_circles(expert: Expert, position: Position) -> bool:
    """Whether the expert, asked afresh after each move, would come back to a position before it commits itself."""
    seen, unseen_cards = set(), len(position.stock)
    while position not in seen:
        seen.add(position)
        plan = _experts_plan(expert, position)
        if not plan or plan[0][0] in "rw":
            return False
        position = replay(position, plan[:1]).position
        if len(position.stock) < unseen_cards:
            return False
    return True


def _with_waste_guessed(position: Position) -> Position:
    """Fill the unseen places with the cards that are not shown, in one fixed order, so that hints agree."""
    game = find_game(position.game)
    piles = (*position.foundations, *position.reserves, *position.tableau, position.waste, position.stock)
    hidden = sorted((Counter(RANKS * game.copies) - Counter(card[0] for pile in piles for card in pile)).elements())
    random.Random(0).shuffle(hidden)
    waste, stock = (tuple(hidden.pop() if card == UNSEEN else card for card in pile) for pile in piles[-2:])
    return replace(position, waste=waste, stock=stock)


def _purpose(position: Position, plan: Sequence[Move]) -> str:
    """What the first move is for. It names only cards that are on top now."""
    source, target = (name[0] for name in plan[0].split("-"))
    if source == "s":
        has_play = any(move[0] in "rw" for move in Table(position).legal_moves())
        return "The cards that could be moved now do better to wait." if has_play else "Nothing else helps just now."
    if source == "f":
        table = Table(position)
        goal = next((move.split("-")[0] for move in plan if move[0] != "f"), "s")
        purpose = "another card" if goal == "s" or not table.piles[goal] else f"the {table.piles[goal][-1]}"
        return f"{'Shifting this card' if target == 'f' else 'Taking this card back'} helps to make room for {purpose}."
    gain = {"r": "digs into the reserve", "w": "keeps the waste short", "t": "clears the tableau"}[source]
    if target == "f":
        return f"It brings a card home and {gain}."
    return "It rearranges the tableau for the cards to come." if source == "t" else f"Parking this card {gain}."
