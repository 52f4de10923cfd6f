"""This module reads PySolFC's saved games."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from kingsley.formats.pickles import Pickles, damaged, expect
from kingsley.formats.spelling import Names
from kingsley.game import rules as games
from kingsley.game.cards import DECK, Card
from kingsley.game.dealing import FIRST_TWISTER_SEED, seeded_position
from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Move, Pile
from kingsley.game.position import MAX_SEED, Position, position_after, position_on
from kingsley.game.rules import PYSOL, PYSOL_MANUAL, Game
from kingsley.game.table import Table
from kingsley.game.validation import check_position
from kingsley.game.variant import find_variant
from kingsley.game.words import listed

_GAMES = {814: games.ACEY_AND_KINGSLEY, 800: games.ACES_AND_KINGS, 820: games.RACING_ACES, 911: games.DEUCES_AND_QUEENS}
_OTHER_GAMES = {2: "Klondike", 8: "FreeCell", 11: "Spider", 13: "Forty Thieves", 19: "Yukon", 36: "Golf"}
_OTHER_GAMES |= {38: "Pyramid", 105: "Canfield"}
_CARRIES = ("AMoveMove", "AFlipAndMoveMove")
_GLOBALS = {
    "pysollib.game": ("GameSaveInfo", "GameGlobalSaveInfo", "GameMoves", "GameGlobalStatsStruct", "GameStatsStruct"),
    "pysollib.move": (*_CARRIES, "ASingleFlipMove", "AFlipMove"),
    "pysol_cards.random": ("MTRandom",),
    "builtins": ("getattr",),
}
_MS_NUMBER = 1 << 1000
_MAX_ACTIONS = 100_000

_Stacks = dict[Pile, list[Card]]


class SavedGame(NamedTuple):
    position: Position
    seed: int | None  # None unless the game began with the deal of one of our seeds.
    start: Position  # Under pysol-manual if the moves need that.
    moves: tuple[Move, ...]


def is_saved_game(head: bytes) -> bool:
    """No text begins as a pickle does, with its protocol."""
    return head[:2] in (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")


def read_saved_game(data: bytes, names: Names) -> SavedGame:
    pickles = Pickles(data, _GLOBALS)
    if pickles.load() != "PySolFC":
        raise InputError(tr("this is a pickle, but not a game that PySolFC saved"))
    pickles.skip(4)
    game = _game_of(pickles.load(int))
    names = names.adding("game", game.name)
    number = pickles.load(int)
    pickles.skip(1)
    stacks = _stacks(pickles, game)
    pickles.skip(4)
    carries = list(_carries(pickles.load(), list(stacks)))
    pickles.skip(3)
    expect(pickles.load() == "EOF")

    is_waste_left_empty = stacks[STOCK] and not stacks[WASTE]
    rules = names.rules or (PYSOL_MANUAL if is_waste_left_empty else PYSOL).name
    position = position_on(Table(find_variant(game.name, rules), stacks))
    if not position.variant.rules.refills_tableau:
        raise InputError(
            tr(
                "a save was played by PySolFC's rules, so {rules} does not fit: choose pysol or pysol-manual",
                rules=rules,
            )
        )
    check_position(position)
    start, moves = _history(position, stacks, carries)
    return SavedGame(position, _seed(number, start), start, moves)


def _game_of(game_id: int) -> Game:
    expect(0 < game_id < 10**9)
    if game_id not in _GAMES:
        other = _OTHER_GAMES.get(game_id, tr("PySolFC's game with id {id}", id=game_id))
        raise InputError(
            tr(
                "this is a save of {other}, and we play {choices}",
                other=other,
                choices=listed(game.title for game in _GAMES.values()),
            )
        )
    return _GAMES[game_id]


def _stacks(pickles: Pickles, game: Game) -> _Stacks:
    groups = find_variant(game.name).piles
    piles = [*groups[RESERVE], *groups[FOUNDATION], STOCK, WASTE, *groups[TABLEAU]]
    expect(pickles.load(int) == len(piles))
    ids = {pile: [(pickles.load(int), pickles.load())[0] for _ in range(pickles.load(int))] for pile in piles}
    expect(sorted(card for stack in ids.values() for card in stack) == list(range(game.cards)))
    return {pile: [DECK[card % len(DECK)] for card in stack] for pile, stack in ids.items()}


def _carries(history: object, piles: list[Pile]) -> Iterator[Move]:
    """Return the source and target of each card that was moved, refills included. Undone steps are left out."""
    steps = _field(history, "history", list)
    in_effect = _field(history, "index", int)
    actions = 0
    expect(0 <= in_effect <= len(steps))
    for step in steps[:in_effect]:
        expect(isinstance(step, list) and (actions := actions + len(step)) <= _MAX_ACTIONS)
        for action in step:
            if type(action).__name__ in _CARRIES:
                source, target = (_field(action, key, int) for key in ("from_stack_id", "to_stack_id"))
                expect(0 <= source < len(piles) and 0 <= target < len(piles))
                yield Move(piles[source], piles[target])


def _field(record: object, key: str, kind: type) -> Any:
    state = getattr(record, "state", None)
    value = state.get(key) if isinstance(state, dict) else None
    expect(isinstance(value, kind))
    return value


def _history(position: Position, stacks: _Stacks, carries: list[Move]) -> tuple[Position, tuple[Move, ...]]:
    """Undo the moves of the cards, to find the start.

    A save does not say whether a turn onto an empty waste was the player's or a refill.
    """
    by_hand: list[tuple[Move, bool]] = []
    for source, target in reversed(carries):
        expect(bool(stacks[target]))
        stacks[source].append(stacks[target].pop())
        if source != STOCK or target == WASTE:
            by_hand.append((Move(source, target), source == STOCK and not stacks[WASTE]))
    for rules in dict.fromkeys([position.rules, PYSOL_MANUAL.name]):
        start = position_on(Table(find_variant(position.game, rules), stacks))
        refills = start.variant.rules.refills_waste
        moves = tuple(move for move, may_be_refill in reversed(by_hand) if not (refills and may_be_refill))
        with suppress(IllegalMove):
            if replace(position_after(start, moves), rules=position.rules) == position:
                return start, moves
    raise damaged()


def _seed(number: int, start: Position) -> int | None:
    seed = number & ~_MS_NUMBER if number & ~_MS_NUMBER < FIRST_TWISTER_SEED else number
    return seed if 1 <= seed <= MAX_SEED and seeded_position(start.variant, seed) == start else None
