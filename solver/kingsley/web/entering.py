"""This module follows a game that is played elsewhere.

It says which card is wanted next, and enters and corrects cards.
"""

from dataclasses import replace
from typing import cast

from kingsley.game.cards import RANKS, UNSEEN, Card
from kingsley.game.dealing import seeded_position
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, TURN, WASTE
from kingsley.game.position import Position, piles_of, position_on, replay, table_of, unseen_ranks
from kingsley.game.variant import Variant
from kingsley.game.words import face, quoted
from kingsley.web.games import Place, PlayedGame


class _Traced(str):
    """This is a card that remembers its place at the start."""

    origin: Place


def blank_deal(variant: Variant) -> Position:
    """Only the foundations are the same in every deal, and only in rank."""
    table = table_of(seeded_position(variant, 1))
    for pile, cards in table.piles.items():
        cards[:] = [card[0] if pile.kind is FOUNDATION else UNSEEN for card in cards]
    return position_on(table)


def wanted_place(position: Position) -> Place | None:
    """Return the first card that lies face up and has not been entered."""
    piles = piles_of(position)
    unseen = ((pile, index) for pile in piles for index, card in enumerate(piles[pile]) if card == UNSEEN)
    face_up = sorted(place for place in unseen if _is_face_up(place, position))  # The reserves first, the waste last.
    return face_up[0] if face_up else None


def with_card(game: PlayedGame, place: Place, rank: str) -> PlayedGame:
    """`place` is on the table as it is now. The rank "?" has the card asked for again."""
    return _with_rank(game, _origin(game, place), rank)


def with_last_card(game: PlayedGame, rank: str) -> PlayedGame:
    if not game.entered:
        raise InputError(tr("no card has been entered"))
    return _with_rank(game, game.entered[-1], rank)


def without_last_card(game: PlayedGame) -> PlayedGame:
    """Take back the last card that was entered, if it is then asked for again and no move goes with it."""
    if not game.entered:
        return game
    after = with_last_card(game, UNSEEN)
    origins = _origins(game)
    face_up = [origin for place, origin in origins.items() if _is_face_up(place, game.position)]
    if after.moves != game.moves or game.entered[-1] not in face_up:
        raise InputError(
            tr("the last card that you entered has been moved or covered since: use Undo, or Correct a card")
        )
    return after


def swapped(game: PlayedGame, one: Place, other: Place) -> PlayedGame:
    first = _origin(game, one)
    second = _origin(game, other)
    return _with_cards(game, {first: _card_at(game, second), second: _card_at(game, first)})


def with_skipped_card(game: PlayedGame, place: Place, rank: str) -> PlayedGame:
    """Put in a card that she skipped before the one in this place. Those that she entered later each move on by one."""
    origin = _origin(game, place)
    if wanted_place(game.start):  # She is still entering the deal.
        order = sorted(each for each in _origins(game) if _is_face_up(each, game.start))
    elif place[0] == WASTE and game.position.stock:
        order = [(WASTE, index) for index in range(len(game.start.waste))]
        order += [(STOCK, index) for index in reversed(range(len(game.start.stock)))]
        game = _with_another_turn(game, origin)
    else:
        order = []
    later = order[order.index(origin) :] if origin in order else []
    cards = [_card_at(game, each) for each in later]
    if UNSEEN not in cards:
        raise InputError(tr("no card can be missing there: correct the cards one by one"))
    moved = dict(zip(later[1:], cards[: cards.index(UNSEEN)], strict=False))
    return _with_rank(_with_cards(replace(game, set_aside=()), {origin: UNSEEN} | moved), origin, rank)


def _with_another_turn(game: PlayedGame, origin: Place) -> PlayedGame:
    """Add a turn of the stock to her moves, just after the one that dealt this card."""
    table = table_of(game.start)
    gestures = list(game.gestures_in_effect)
    made = 0
    while origin[0] == STOCK and len(table.piles[STOCK]) > origin[1]:
        for move in gestures[made]:
            table.make(move)
        made += 1
    gestures.insert(made, (TURN,))
    return replace(game, line=tuple(gestures), gestures_not_undone=len(gestures))


def undone(game: PlayedGame) -> PlayedGame:
    """An entered card that goes back to the stock is unseen again: the turn may not have happened at all."""
    before = game.undone()
    cards = {origin: _card_at(game, origin) for origin in _dealt(before, game) if origin in game.entered}
    before = _with_cards(before, dict.fromkeys(cards, UNSEEN))
    return replace(before, set_aside=(*before.set_aside, *cards.items()))


def redone(game: PlayedGame) -> PlayedGame:
    after = game.redone()
    set_aside = dict(game.set_aside)
    for origin in _dealt(game, after):
        if origin in set_aside and unseen_ranks(after.start)[set_aside[origin][0]]:
            after = _with_cards(after, {origin: set_aside[origin]})
    return after


def _dealt(before: PlayedGame, after: PlayedGame) -> list[Place]:
    return [(STOCK, index) for index in reversed(range(len(after.position.stock), len(before.position.stock)))]


def _is_face_up(place: Place, position: Position) -> bool:
    return place[0].kind in (RESERVE, TABLEAU) or place == (WASTE, len(position.waste) - 1)


def _card_at(game: PlayedGame, origin: Place) -> Card:
    return table_of(game.start).piles[origin[0]][origin[1]]


def _origins(game: PlayedGame) -> dict[Place, Place]:
    """Return where the card in each place lay at the start."""
    table = table_of(game.start)
    for pile, cards in table.piles.items():
        for index, card in enumerate(cards):
            cards[index] = traced = _Traced(card)
            traced.origin = pile, index
    piles = replay(position_on(table), game.moves).piles
    return {(pile, n): cast(_Traced, card).origin for pile in piles for n, card in enumerate(piles[pile])}


def _origin(game: PlayedGame, place: Place) -> Place:
    if not game.is_followed:
        raise InputError(tr("cards are entered only in a game that is being followed"))
    if not (origin := _origins(game).get(place)):
        raise InputError(tr("there is no card in that place"))
    return origin


def _with_rank(game: PlayedGame, origin: Place, rank: str) -> PlayedGame:
    if rank not in (*RANKS, UNSEEN):
        raise InputError(tr("{rank} is not a rank", rank=quoted(rank)))
    blanked = _with_cards(game, {origin: UNSEEN})
    if rank != UNSEEN and not unseen_ranks(blanked.start)[rank]:
        copies = game.start.variant.game.copies
        raise InputError(
            tr(
                "all {copies} of the {rank}s are shown already: if one is a mistake, correct it first",
                copies=copies,
                rank=face(rank),
            )
        )
    return _with_cards(blanked, {origin: rank})


def _with_cards(game: PlayedGame, cards: dict[Place, Card]) -> PlayedGame:
    """The places are those at the start."""
    table = table_of(game.start)
    for (pile, index), card in cards.items():
        if pile.kind is FOUNDATION or (pile.kind is TABLEAU and len(table.piles[pile]) > 1):
            raise InputError(tr("that card lay in a sequence when the game began, so it cannot be changed by itself"))
        table.piles[pile][index] = card
    entered = [each for each in game.entered if each not in cards] + [each for each in cards if cards[each] != UNSEEN]
    set_aside = tuple(each for each in game.set_aside if each[0] not in cards)
    lost_after = None if cards else game.lost_after  # With other cards, the game may not be lost.
    return replace(game, start=position_on(table), entered=tuple(entered), set_aside=set_aside, lost_after=lost_after)
