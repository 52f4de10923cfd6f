"""This module says whether a position could lie on a real table. Suits never matter, so only ranks are counted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, pairwise

from kingsley.game.cards import RANK_OF, RANKS, UNSEEN, Card, Cards, rank_letter
from kingsley.game.errors import InputError, instance_of
from kingsley.game.language import tr, tr_count, translatable
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile, PileKind
from kingsley.game.position import Position, piles_of
from kingsley.game.rules import RESERVE_SIZE, Game, RankSequence, is_rising
from kingsley.game.variant import MAX_CELLS, Variant
from kingsley.game.words import card_phrase, face, listed, quoted, with_colon

Piles = dict[Pile, Cards]
FlawLocation = tuple[Pile, int | None]  # A pile, and the index of a card in it unless the whole pile is meant.

_SEQUENCES = (tuple, list)


class PositionError(InputError):
    """This is a flaw in a position, with the places where it may lie, so that a reader can name their lines."""

    def __init__(self, message: str, *places: FlawLocation) -> None:
        super().__init__(message)
        self.places = places


def check_position(position: Position) -> None:
    """Raise InputError, naming the cause, unless the rules allow this position."""
    check_each_pile(position)
    variant = position.variant
    piles = piles_of(position)
    _check_talon_size(piles, variant)
    if flaw := miscount(chain(*piles.values()), variant.game):
        raise PositionError(flaw, *(_surplus_places(piles, variant.game) or _places_with_room(piles, variant)))
    _check_refills(piles, variant)


def check_each_pile(position: Position) -> None:
    """Run the checks of `check_position` that do not depend on how many cards are unseen."""
    variant = instance_of(Position, position, "deal() or read_position()").variant
    for field, kind in (("foundations", FOUNDATION), ("reserves", RESERVE), ("tableau", TABLEAU)):
        if not isinstance(group := getattr(position, field), _SEQUENCES):
            raise InputError(tr("the {key} must be a list of piles, not {piles}", key=field, piles=quoted(group)))
        check_pile_count(variant, kind, len(group))
    game = variant.game
    piles = piles_of(position)
    for pile, cards in piles.items():
        _check_cards(pile, cards)
    for pile, sequence in zip(variant.piles[FOUNDATION], game.foundations, strict=True):
        _check_foundation(pile, piles[pile], sequence)
    for pile in variant.piles[TABLEAU]:
        _check_tableau_pile(pile, piles[pile], game)
    for pile in variant.piles[RESERVE]:
        if len(piles[pile]) > RESERVE_SIZE:
            message = _too_many_in([pile], len(piles[pile]), RESERVE_SIZE)
            flaw = miscount(chain(*piles.values()), game) if surplus_of(position) else None
            raise PositionError(with_colon(message, flaw) if flaw else message, (pile, None))


def surplus_of(position: Position) -> Counter[str]:
    """Count for each rank how many more cards are shown than the game has."""
    shown = Counter(card[0] for cards in piles_of(position).values() for card in cards if card != UNSEEN)
    return shown - Counter(RANKS * position.variant.game.copies)


def check_all_seen(position: Position) -> None:
    if position.has_unseen_cards:
        raise InputError(tr("a position with unseen cards ('?') cannot be solved or verified: ask `hint` for advice"))


def check_pile_count(variant: Variant, kind: PileKind, count: int) -> None:
    if count == (expected := len(variant.piles[kind])):
        return
    message = tr("{game} has {piles}, not {count}", game=variant.game.title, piles=kind.amount(expected), count=count)
    if kind is TABLEAU and variant.game.has_cells and 1 <= count <= MAX_CELLS:
        rules = replace(variant, tableau_piles=count).rules_name
        message = tr("{error}: if that is meant, the rules are {rules}", error=message, rules=rules)
    raise PositionError(message, (variant.piles[kind][0], None))


def describe_sequence(sequence: RankSequence) -> str:
    words = translatable("{first} up to {last}") if is_rising(sequence) else translatable("{first} down to {last}")
    return tr(words, first=face(rank_letter(sequence[0])), last=face(rank_letter(sequence[-1])))


def _check_cards(pile: Pile, cards: Cards) -> None:
    if not isinstance(cards, _SEQUENCES):
        raise InputError(tr("{pile} must be a list of cards, not {cards}", pile=pile.title, cards=quoted(cards)))
    for index, card in enumerate(cards):
        if isinstance(card, str) and card in RANK_OF:
            continue
        if not isinstance(card, str) or card != UNSEEN:
            raise PositionError(tr("{card} in {pile} is not a card", card=quoted(card), pile=pile.title), (pile, index))
        if pile != STOCK and (pile != WASTE or index == len(cards) - 1):
            where = tr("the top card of the waste") if pile == WASTE else pile.title
            raise PositionError(tr("{where} is face up, so it cannot be '?'", where=where), (pile, index))


def _check_foundation(pile: Pile, cards: Cards, sequence: RankSequence) -> None:
    for index, card in enumerate(cards):
        if index == len(sequence) or RANK_OF[card] != sequence[index]:
            is_complete = index == len(sequence)
            due = (
                tr("it is already complete")
                if is_complete
                else tr("{card} belongs", card=card_phrase(rank_letter(sequence[index])))
            )
            message = tr(
                "{pile} runs from {sequence}, but has {card} where {due}",
                pile=pile.title,
                sequence=describe_sequence(sequence),
                card=card_phrase(card),
                due=due,
            )
            raise PositionError(message, (pile, index))


def _check_tableau_pile(pile: Pile, cards: Cards, game: Game) -> None:
    for index, (below, card) in enumerate(pairwise(cards), 1):
        if game.has_cells:
            raise PositionError(
                tr("{pile} has {count} cards, but holds only one", pile=pile.title, count=len(cards)), (pile, index)
            )
        if RANK_OF[card] not in game.tableau.ranks_on(RANK_OF[below]):
            raise PositionError(
                tr(
                    "{pile} is built one rank up or down, but has {card} on {below}",
                    pile=pile.title,
                    card=card_phrase(card),
                    below=card_phrase(below),
                ),
                (pile, index),
            )


def _too_many_in(group: list[Pile], size: int, limit: int) -> str:
    where = listed(pile.title for pile in group)
    return tr("{size} cards in {where}, but the deal puts only {limit} there", size=size, where=where, limit=limit)


def _check_talon_size(piles: Piles, variant: Variant) -> None:
    largest_stock = variant.talon_size - variant.rules.starts_with_waste
    for group, limit in ([STOCK], largest_stock), ([WASTE, STOCK], variant.talon_size):
        size = sum(len(piles[pile]) for pile in group)
        if size > limit:
            message = _too_many_in(group, size, limit)
            if flaw := miscount(chain(*piles.values()), variant.game):
                message = with_colon(message, flaw)
            elif UNSEEN in piles[STOCK]:
                message = with_colon(
                    message, tr("is a face-up card left out? '?' stands for every card that is not shown")
                )
            raise PositionError(message, *((pile, None) for pile in group))


def miscount(cards: Iterable[Card], game: Game) -> str | None:
    """Say which cards are too many or missing, if any are."""
    counts = Counter(map(RANK_OF.get, cards))
    unseen = counts.pop(None, 0)
    excess = {letter: counts[rank] - game.copies for rank, letter in enumerate(RANKS, 1)}
    flaws = []
    if surplus := [_amount(count, letter) for letter, count in excess.items() if count > 0]:
        flaws.append(tr("{cards} too many", cards=listed(surplus)))
    if not unseen and (missing := [_amount(-count, letter) for letter, count in excess.items() if count < 0]):
        flaws.append(tr("{cards} missing", cards=listed(missing)))
    if not flaws and (total := counts.total() + unseen) != game.cards:
        flaws.append(
            tr(
                "{total} cards, counting each '?' as one, but {game} has {due}",
                total=total,
                game=game.title,
                due=game.cards,
            )
        )
    return tr(", and ").join(flaws) or None


def _amount(count: int, letter: str) -> str:
    numbers = tr("one two three four five six seven eight nine ten eleven twelve").split()
    number = numbers[count - 1] if count <= len(numbers) else count
    rank = "10" if letter == "T" else face(letter)
    return tr_count("{number} {rank}", "{number} {rank}s", count, number=number, rank=rank)


def _surplus_places(piles: Piles, game: Game) -> list[FlawLocation]:
    """Return where a card too many may be. Suits, if they were typed, narrow that down."""
    cards = [card for pile in piles.values() for card in pile if card != UNSEEN]
    ranks = Counter(card[0] for card in cards)
    suspects = Counter(card for card in cards if ranks[card[0]] > game.copies)
    repeated = [card for card, count in suspects.items() if len(card) > 1 and count > game.decks]
    sought = set(repeated or suspects)
    return [(pile, index) for pile in piles for index, card in enumerate(piles[pile]) if card in sought]


def _places_with_room(piles: Piles, variant: Variant) -> list[FlawLocation]:
    """Return where a missing card may have been left out."""
    short = [pile for pile in variant.piles[RESERVE] if len(piles[pile]) < RESERVE_SIZE]
    short += [pile for pile in variant.piles[TABLEAU] if not piles[pile]]
    if len(piles[WASTE]) + len(piles[STOCK]) < variant.talon_size:
        short += [WASTE, STOCK]
    return [(pile, None) for pile in short or variant.piles[FOUNDATION][:1]]


def _check_refills(piles: Piles, variant: Variant) -> None:
    for pile in (*variant.piles[TABLEAU], WASTE):
        if not piles[pile] and piles[STOCK] and variant.refills(pile):
            message = tr(
                "{pile} is empty, but the {rules} rules would have refilled it from the stock",
                pile=pile.title,
                rules=variant.rules_name,
            )
            advice = tr(". With Auto deal off in PySolFC, or after an Undo, the rules are pysol-manual")
            raise PositionError(message + advice * (pile == WASTE), (pile, None))
