"""This module has the rules of a variant for a newcomer, each in a sentence or two beside a few cards."""

from collections.abc import Iterator
from typing import NamedTuple

from kingsley.game.cards import rank_letter
from kingsley.game.language import tr, tr_count
from kingsley.game.moves import FOUNDATION, RESERVE, TABLEAU, WASTE
from kingsley.game.rules import RankSequence
from kingsley.game.validation import describe_sequence
from kingsley.game.variant import Variant
from kingsley.game.words import listed


class Lesson(NamedTuple):
    picture: str  # Cards, and "#" for one that is face down, "-" for a space, and "…" and "→" as they are.
    text: str


def lessons(variant: Variant) -> list[Lesson]:
    return [*_foundations(variant), *_sources(variant), _tableau(variant), _shifting(variant), *_bans(variant)]


def goal(variant: Variant) -> str:
    game = variant.game
    aim = tr(
        "Build all {cards} cards onto the {count} foundations. Suits never matter.",
        cards=game.cards,
        count=len(game.foundations),
    )
    return aim + " " + (tr("Each starts with its first card.") if game.starts_with_bases else tr("They start empty."))


def _foundations(variant: Variant) -> Iterator[Lesson]:
    for sequence in variant.game.sequences:
        yield Lesson(_run(sequence), tr("Four foundations go from {sequence}.", sequence=describe_sequence(sequence)))


def _run(sequence: RankSequence) -> str:
    first, second, third, *_, last = map(rank_letter, sequence)
    return f"{first}S {second}H {third}C … {last}D"


def _sources(variant: Variant) -> Iterator[Lesson]:
    reserves = tr(
        "Only the top card of a pile can move. In a reserve, that is the one on the right. A reserve takes no cards."
    )
    yield Lesson("4C JD 8S 3H →", reserves)
    stock = tr(
        "Turn the stock onto the waste, one card at a time and only once through. The top of the waste can be played."
    )
    refill = " " + tr("An emptied waste gets a card by itself.")
    yield Lesson("# → 9D", stock + refill * variant.rules.refills_waste)


def _tableau(variant: Variant) -> Lesson:
    if not variant.game.has_cells:
        return Lesson(
            "8C 9H → TS",
            tr(
                "A tableau pile takes a card one rank above or below its top card, and kings and aces are neighbours."
                " An emptied pile gets a card from the stock, and never one of your choice."
            ),
        )
    places = tr_count(
        "The tableau has {count} place, for one card.",
        "The tableau has {count} places, for one card each.",
        variant.tableau_piles,
    )
    may_park = any(variant.allows(source, TABLEAU) for source in (WASTE.kind, RESERVE, FOUNDATION))
    if variant.rules.refills_tableau:
        refill = tr("An emptied one fills by itself, for as long as the stock lasts.")
        later = tr("Once the stock is gone, you may park a card there until it fits.")
        return Lesson("# → -", " ".join([places, refill, *[later] * may_park]))
    free = tr("An emptied one stays empty, and you may park a card there until it fits.")
    return Lesson("QH → -", f"{places} {free}") if may_park else Lesson("-", places)


def _shifting(variant: Variant) -> Lesson:
    if not variant.has_transfers:
        return Lesson("6S ✕ 7D", tr("A card may not cross from one foundation to another."))
    return Lesson(
        "5H 6S → 7D",
        tr(
            "A top card may cross to another foundation that takes it: a 6 from a rising pile onto the 7 of a falling"
            " one. That uncovers a 5, and makes room for another 6."
        ),
    )


def _bans(variant: Variant) -> Iterator[Lesson]:
    if bans := [tr(rule.forbids) for rule in variant.restrictions if rule.kinds[1] is TABLEAU]:
        yield Lesson("QH ✕ -", tr("These rules allow no move {which}.", which=listed(bans, "or")))
