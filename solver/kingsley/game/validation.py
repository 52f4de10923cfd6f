"""Whether a position could lie on a real table. Suits never matter, so only ranks are counted."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import chain

from kingsley.game.arguments import instance_of
from kingsley.game.cards import RANK_OF, RANKS, UNSEEN, Card, rank_letter, wrapped
from kingsley.game.errors import InputError
from kingsley.game.options import MAX_CELLS
from kingsley.game.position import Pile, Position
from kingsley.game.rules import RESERVE_SIZE, Game, RankSequence
from kingsley.game.variant import Variant, variant_of
from kingsley.game.words import counted, listed, pile_title, quoted

Piles = dict[str, Pile]
Place = tuple[str, int | None]  # A pile's name, and the index of a card in it unless the whole pile is meant.

_SEQUENCES = (tuple, list)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


class PositionError(InputError):
    """A flaw in a position, with the places where it may lie, so that a reader can name their lines."""

    def __init__(self, message: str, *places: Place) -> None:
        super().__init__(message)
        self.places = places


def check_position(position: Position) -> None:
    """Raise InputError, naming the cause, unless the rules allow this position."""
    variant = variant_of(instance_of(Position, position, "deal() or read_position()"))
    game, piles = variant.game, _named_piles(position, variant)
    for name, pile in piles.items():
        _check_cards(name, pile)
    for number, sequence in enumerate(game.foundations, 1):
        _check_foundation(f"f{number}", piles[f"f{number}"], sequence)
    for number, pile in enumerate(position.tableau, 1):
        _check_tableau_pile(f"t{number}", pile, game)
    _check_sizes(piles, variant)
    if flaw := _miscount(piles, game):
        raise PositionError(flaw, *(_surplus_places(piles, game) or _places_with_room(piles, variant)))
    _check_refills(piles, variant)


def check_all_seen(position: Position) -> None:
    if position.has_unseen_cards:
        raise InputError(
            f"a position with unseen cards ('{UNSEEN}') cannot be solved or verified: ask `hint` for advice"
        )


def check_pile_count(variant: Variant, letter: str, count: int) -> None:
    """`letter` is the first of a pile's name, and stands for all the piles that share it."""
    game = variant.game
    noun, expected = {
        "f": ("foundation", len(game.foundations)),
        "r": ("reserve", game.reserves),
        "t": ("tableau pile", variant.tableau_piles),
    }[letter]
    if count == expected:
        return
    message = f"{game.title} has {counted(expected, noun)}, not {count}"
    if letter == "t" and not game.builds_on_tableau and 1 <= count <= MAX_CELLS:
        message += f": if that is meant, the rules are {replace(variant, tableau_piles=count).rules_name}"
    raise PositionError(message, (letter, None))


def describe_sequence(sequence: RankSequence) -> str:
    direction = "up" if sequence[1] == wrapped(sequence[0] + 1) else "down"
    return f"{rank_letter(sequence[0])} {direction} to {rank_letter(sequence[-1])}"


def _named_piles(position: Position, variant: Variant) -> Piles:
    piles: Piles = {}
    for field in ("foundations", "reserves", "tableau"):
        group = getattr(position, field)
        if not isinstance(group, _SEQUENCES):
            raise InputError(f"the {field} must be a list of piles, not {quoted(group)}")
        check_pile_count(variant, field[0], len(group))
        piles |= {f"{field[0]}{number}": pile for number, pile in enumerate(group, 1)}
    return piles | {"w": position.waste, "s": position.stock}


def _check_cards(name: str, pile: Pile) -> None:
    if not isinstance(pile, _SEQUENCES):
        raise InputError(f"{pile_title(name)} must be a list of cards, not {quoted(pile)}")
    for index, card in enumerate(pile):
        if isinstance(card, str) and card in RANK_OF:
            continue
        if not isinstance(card, str) or card != UNSEEN:
            raise PositionError(f"{quoted(card)} in {pile_title(name)} is not a card", (name, index))
        if name != "s" and (name != "w" or index == len(pile) - 1):
            where = "the top card of the waste" if name == "w" else pile_title(name)
            raise PositionError(f"{where} is face up, so it cannot be '{UNSEEN}'", (name, index))


def _check_foundation(name: str, pile: Pile, sequence: RankSequence) -> None:
    for index, card in enumerate(pile):
        if index == len(sequence) or RANK_OF[card] != sequence[index]:
            due = "it is already complete" if index == len(sequence) else f"{rank_letter(sequence[index])} belongs"
            message = f"{pile_title(name)} runs from {describe_sequence(sequence)}, but has {card} where {due}"
            raise PositionError(message, (name, index))


def _check_tableau_pile(name: str, pile: Pile, game: Game) -> None:
    for index in range(1, len(pile)):
        below, card = pile[index - 1], pile[index]
        if not game.builds_on_tableau:
            raise PositionError(f"{pile_title(name)} has {len(pile)} cards, but holds only one", (name, index))
        if RANK_OF[card] not in (wrapped(RANK_OF[below] - 1), wrapped(RANK_OF[below] + 1)):
            message = f"{pile_title(name)} is built one rank up or down, but has {card} on {below}"
            raise PositionError(message, (name, index))


def _check_sizes(piles: Piles, variant: Variant) -> None:
    limits: list[tuple[tuple[str, ...], int]] = [((name,), RESERVE_SIZE) for name in piles if name[0] == "r"]
    limits += [(("s",), variant.talon_size - variant.rules.refills_tableau), (("w", "s"), variant.talon_size)]
    for names, limit in limits:
        size = sum(len(piles[name]) for name in names)
        if size > limit:
            message = f"{size} cards in {listed(map(pile_title, names))}, but the deal puts only {limit} there"
            if flaw := _miscount(piles, variant.game):
                message += f": {flaw}"
            elif UNSEEN in piles["s"]:
                message += f": is a face-up card left out? '{UNSEEN}' stands for every card that is not shown"
            raise PositionError(message, *((name, None) for name in names))


def _miscount(piles: Piles, game: Game) -> str | None:
    """Says which cards are too many or missing, if any are."""
    counts = Counter(map(RANK_OF.get, chain.from_iterable(piles.values())))
    unseen = counts.pop(None, 0)
    excess = {letter: counts[rank] - game.copies for rank, letter in enumerate(RANKS, 1)}
    flaws = []
    if surplus := [_amount(count, letter) for letter, count in excess.items() if count > 0]:
        flaws.append(f"{listed(surplus)} too many")
    if not unseen and (missing := [_amount(-count, letter) for letter, count in excess.items() if count < 0]):
        flaws.append(f"{listed(missing)} missing")
    if not flaws and (total := counts.total() + unseen) != game.cards:
        flaws.append(f"{total} cards, counting each '{UNSEEN}' as one, but {game.title} has {game.cards}")
    return ", and ".join(flaws) or None


def _amount(count: int, letter: str) -> str:
    number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else count
    return f"{number} {'10' if letter == 'T' else letter}{'s' if count > 1 else ''}"


def _surplus_places(piles: Piles, game: Game) -> list[Place]:
    """Where a card too many may be. Suits, if they were typed, narrow that down."""
    cards = [card for pile in piles.values() for card in pile if card != UNSEEN]
    ranks = Counter(card[0] for card in cards)
    suspects = Counter(card for card in cards if ranks[card[0]] > game.copies)
    repeated = [card for card, count in suspects.items() if len(card) > 1 and count > game.decks]
    return list(_places_of(set(repeated or suspects), piles))


def _places_of(cards: Container[Card], piles: Piles) -> Iterator[Place]:
    return ((name, index) for name, pile in piles.items() for index, card in enumerate(pile) if card in cards)


def _places_with_room(piles: Piles, variant: Variant) -> list[Place]:
    """Where a missing card may have been left out."""
    names = [name for name, pile in piles.items() if name[0] == "r" and len(pile) < RESERVE_SIZE]
    names += [name for name, pile in piles.items() if name[0] == "t" and not pile]
    if len(piles["w"]) + len(piles["s"]) < variant.talon_size:
        names += ["w", "s"]
    return [(name, None) for name in names or ["f"]]


def _check_refills(piles: Piles, variant: Variant) -> None:
    for name, pile in piles.items():
        if not pile and piles["s"] and variant.rules.refills(name):
            message = f"{pile_title(name)} is empty, but the {variant.rules_name} rules would have refilled it"
            advice = ". With Auto deal off in PySolFC, or after an Undo, the rules are pysol-manual" * (name == "w")
            raise PositionError(f"{message} from the stock{advice}", (name, None))
