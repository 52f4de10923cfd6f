"""The sweep: a search that goes through the stock once, with one layer of states for each stock position.

A beam expands up to `expansions` states of a layer, best first, and takes the best `width` on to the next. An
UNLIMITED sweep takes them all. Either way only one layer is in memory.
"""

from kingsley.engine.core.jit import Record, kernel, routine, wide
from kingsley.engine.core.moves import NO_MOVE, PROMISING, for_line
from kingsley.engine.core.queue import dequeue, empty_queue, enqueue, queued, ticket
from kingsley.engine.core.state import State, state_of
from kingsley.engine.core.trail import START, step_after, step_of
from kingsley.engine.core.tree import Tree, forget_nodes
from kingsley.engine.core.visited import NO_NODE
from kingsley.engine.kinds.interface import Kind, plain_play
from kingsley.engine.search.common import EXHAUSTED, GAVE_UP, OVERRUN, RUNNING, WON, admit, appraise
from kingsley.engine.search.settings import Settings, is_beam
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import generate, is_won, made, turned

LAYER_DONE = -1  # One more outcome of `expand_layer`, whether or not it dropped states.

_LAST_LAYER_EFFORT = 4  # The last layer has the whole waste to clear, so it gets more expansions:
_LAST_LAYER_BONUS = 200  # so many times the usual number, plus this.
_LOWEST_SCORE = -(1 << 16)
_TURNS_PER_SLICE = 20_000


@kernel
def sweep(kind: Kind, board: Record, space: Space, settings: Settings, node_limit: int) -> tuple[int, int]:
    """Go on from `start_layer`. Returns an outcome, and the won node or NO_NODE."""
    progress, tree, visited = space.progress, space.tree, space.tree.visited
    while True:
        _turn_some(kind, board, space, settings)
        if progress.turned < progress.old_nodes:
            return OVERRUN if space.meter.is_overrun else RUNNING, NO_NODE
        outcome, won = expand_layer(kind, board, space, settings, node_limit)
        if outcome != LAYER_DONE:
            return outcome, won
        is_over = visited.used.nodes == 0 or state_of(visited.nodes[0]).dealt == board.stock_size
        if is_over and progress.dropped_states == 0:
            return EXHAUSTED, NO_NODE
        if is_beam(settings):
            _cut_off(tree, progress, settings.width)
        if is_over:
            return GAVE_UP, NO_NODE
        progress.old_nodes = visited.used.nodes
        progress.turned = progress.expanded = progress.is_safe = 0
        forget_nodes(tree)


@kernel
def start_layer(kind: Kind, board: Record, space: Space, settings: Settings, state: State) -> None:
    forget_nodes(space.tree)
    space.progress.expanded = space.progress.is_safe = 0
    _offer(kind, board, space, settings, state, START, NO_MOVE, _LOWEST_SCORE)


@kernel
def _offer(
    kind: Kind, board: Record, space: Space, settings: Settings, state: State, step: int, move: int, least_priority: int
) -> None:
    """Admit a state, and queue it for a beam to expand if it is new."""
    while settings.selection == PROMISING:
        play, after = plain_play(kind, board, state)
        if play == NO_MOVE:
            break
        state, step, move = after, step_after(space.tree.trail, step, move), play
    index, is_new = admit(kind, board, space, settings, state, step, move)
    if is_new:
        node = space.tree.visited.nodes[index]
        appraise(kind, board, space, settings, node)
        if is_beam(settings):
            enqueue(space.tree.queue, max(wide(node.score), least_priority), index)


@routine
def expand_layer(kind: Kind, board: Record, space: Space, settings: Settings, node_limit: int) -> tuple[int, int]:
    """Returns an outcome, and the won node or NO_NODE."""
    meter, progress, visited, allowed = space.meter, space.progress, space.tree.visited, settings.expansions
    if state_of(visited.nodes[0]).dealt == board.stock_size:
        allowed = _LAST_LAYER_EFFORT * allowed + _LAST_LAYER_BONUS
    while meter.nodes_spent < node_limit and not meter.is_overrun:
        if progress.expanded == visited.used.nodes or (
            is_beam(settings) and (progress.expanded >= allowed or progress.is_safe)
        ):
            progress.dropped_states += visited.used.nodes - progress.expanded
            return LAYER_DONE, NO_NODE
        index = dequeue(space.tree.queue)[1] if is_beam(settings) else progress.expanded
        progress.expanded += 1
        if is_won(board, state_of(visited.nodes[index])):
            return WON, index
        _expand(kind, board, space, settings, index)
    return OVERRUN if meter.is_overrun else RUNNING, NO_NODE


@kernel
def _expand(kind: Kind, board: Record, space: Space, settings: Settings, index: int) -> None:
    move_list, node = space.move_list, space.tree.visited.nodes[index]
    state = state_of(node)
    count = generate(kind, board, space.store.stacks, move_list, settings.selection, state)
    for move in move_list.moves[:count]:
        after, step = made(kind, board, space.store, state, move), step_of(space.tree.trail, node)
        _offer(kind, board, space, settings, after, step, for_line(move), _LOWEST_SCORE)


@routine
def rank_layer(tree: Tree) -> None:
    """Queue all of a beam's states, by their scores."""
    empty_queue(tree.queue)
    for index in range(tree.visited.used.nodes):
        enqueue(tree.queue, wide(tree.visited.nodes[index].score), index)


@routine
def _cut_off(tree: Tree, progress: Record, width: int) -> None:
    """Find the worst of the states that go on."""
    rank_layer(tree)
    for place in range(min(width, queued(tree.queue))):
        score, index = dequeue(tree.queue)
        progress.lowest_ticket = ticket(score, index)
        if place == 0:
            progress.stuck_waste = state_of(tree.visited.nodes[index]).waste
    progress.dropped_states += queued(tree.queue)


@kernel
def _turn_some(kind: Kind, board: Record, space: Space, settings: Settings) -> None:
    """Deal the next card in the states that are kept. The new layer overwrites the old one as that is read."""
    progress = space.progress
    for index in range(progress.turned, min(progress.turned + _TURNS_PER_SLICE, progress.old_nodes)):
        node, progress.turned = space.tree.visited.nodes[index], index + 1
        score, state = wide(node.score), state_of(node)
        if not is_beam(settings) or ticket(score, index) >= progress.lowest_ticket:
            state, move = turned(kind, board, space.store, state, board.stock[state.dealt], False)
            # A state's score assumes that the next card follows at once. Its parent's allows for the moves it has.
            promise = score if state.dealt < board.stock_size else _LOWEST_SCORE
            _offer(kind, board, space, settings, state, step_of(space.tree.trail, node), move, promise)
