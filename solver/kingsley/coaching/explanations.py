"""This module says in plain words what a hint is for, and what a losing move did. All can be read off the position."""

from collections.abc import Iterator, Sequence

from kingsley.game.language import tr, tr_count, translatable, voice
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, TURN, WASTE, Move
from kingsley.game.position import Position, replay, table_of
from kingsley.game.table import Table
from kingsley.game.words import card_phrase, listed, moves_phrase

_GAINS = {
    RESERVE: translatable("digs into the reserve"),
    WASTE.kind: translatable("keeps the waste short"),
    TABLEAU: translatable("takes it off the tableau"),
}
_MOST_NAMED = 5  # Cards or moves in one sentence.


def purpose_of(position: Position, plan: Sequence[Move]) -> str:
    """Say what the first move is for. It names only cards that are on top now."""
    move = plan[0]
    source = move.source.kind
    if move == TURN:
        if len(position.legal_moves()) == 1:
            return tr("No other card can move.")
        return tr("Other cards could move, but they are better left for now.")
    if move.is_transfer:
        return tr("Shifting between foundations {gain}.", gain=_gain_for_foundations(table_of(position), plan))
    if source is FOUNDATION:
        return tr("Taking this card back {gain}.", gain=_gain_for_foundations(table_of(position), plan))
    if move.brings_home:
        return tr("It brings a card home and {gain}.", gain=tr(_GAINS[source]))
    if source is TABLEAU:
        return tr("It rearranges the tableau for the cards to come.")
    return tr("Parking this card {gain}.", gain=tr(_GAINS[source]))


def _gain_for_foundations(table: Table, plan: Sequence[Move]) -> str:
    """Say what moves off the foundations are for. Name the card that the plan plays, if no pile takes it now."""
    aim = next((move for move in plan if move.source.kind is not FOUNDATION), TURN)
    is_on_top = table.piles[aim.source] and all(move.target != aim.source for move in plan)
    can_go = any(move.source == aim.source and move.brings_home for move in table.legal_moves())
    if aim.brings_home and is_on_top and not can_go:
        return tr("helps to make room for the {card}", card=card_phrase(table.piles[aim.source][-1]))
    return tr("prepares the moves that follow")


def mistake_in_words(position: Position, move: Move, win: Sequence[Move]) -> str:
    """Say what a losing move did, and what a win does in its place."""
    instead = tr("The way to win was {plan}.", plan=plan_in_words(position, win))
    return " ".join([*_harm(position, move), instead, *_contrast(position, move, win)])


def plan_in_words(position: Position, plan: Sequence[Move]) -> str:
    """Describe a plan by its first move that does more than make room, as in "to turn the stock (s-w)"."""
    count = next((count for count, move in enumerate(plan) if move.source.kind is not FOUNDATION), len(plan) - 1)
    card, (source, target), _ = replay(position, plan[:count]).play(plan[count])
    if source == STOCK:
        action = tr("turn the stock")
    else:
        action = tr(
            "move the {card} {origin} to {target}", card=card_phrase(card), origin=source.as_origin, target=target.title
        )
    if not voice().is_for_a_page:
        action += f" ({plan[count]})"
    if not count:
        return tr("to {deed}", deed=action)
    return tr("to make room with {moves}, and then {deed}", moves=_preparation(plan[:count]), deed=action)


def _preparation(moves: Sequence[Move]) -> str:
    if voice().is_for_a_page:
        return tr_count("{count} move from a foundation", "{count} moves from the foundations", len(moves))
    if len(moves) <= _MOST_NAMED:
        return listed(moves)
    return tr("{moves} that begin with {first}", moves=moves_phrase(len(moves)), first=moves[0])


def _harm(position: Position, move: Move) -> Iterator[str]:
    """Yield sentences on what the move covered, filled or caused."""
    table = table_of(position)
    had_transfer = _has_transfer(table)
    card, (source, target), refill = table.play(move)
    covered = [card_phrase(each) for each in table.piles[target][-2:-1]]
    names = {"card": card_phrase(card), "origin": source.as_origin, "source": source.title, "target": target.title}
    if move == TURN and covered:
        yield tr("You turned the {card}, which buried the {covered} in the waste.", covered=covered[0], **names)
    elif move == TURN:
        yield tr("You turned the {card}.", **names)
    elif target.kind is FOUNDATION:
        yield tr("You put the {card} {origin} on {target}, and it could not go back.", **names)
    elif covered:
        yield tr("You covered the {covered} in {target} with the {card} {origin}.", covered=covered[0], **names)
    elif all(table.group(TABLEAU)):
        yield tr("You filled the last space with the {card} {origin}.", **names)
    else:
        yield tr("You filled a space with the {card} {origin}.", **names)
    if refill:
        yield tr("That made the stock deal the {refill} to {source}.", refill=card_phrase(refill), **names)
    elif source.kind is TABLEAU and not table.wanted_ranks(source):
        yield tr("That closed {source} for good.", **names)
    if had_transfer and not _has_transfer(table):
        yield tr("After that, no card could cross between the foundations.")


def _has_transfer(table: Table) -> bool:
    return any(move.is_transfer for move in table.legal_moves())


def _contrast(position: Position, move: Move, win: Sequence[Move]) -> Iterator[str]:
    """Say what the winning line does before it first takes a card from the same pile, or else with that very card."""
    played = list(map(table_of(position).play, win))
    takes_from_the_pile = (each.move.source == move.source or (move == TURN and each.refill) for each in played)
    count = next((count for count, takes in enumerate(takes_from_the_pile) if takes), None)
    if count is None:
        return
    card, own, _ = played[count]
    if cleared := [each.card for each in played[:count] if _is_progress(each.move)]:
        cards = listed(map(card_phrase, cleared)) if len(cleared) <= _MOST_NAMED else tr("several other cards")
        if move == TURN:
            yield tr("That win moves {cards} before the next card is dealt.", cards=cards)
        else:
            yield tr(
                "That win moves {cards} before it takes a card {origin}.", cards=cards, origin=move.source.as_origin
            )
        return
    is_the_same_card = own.source == move.source and all(earlier.target != move.source for earlier in win[:count])
    if is_the_same_card and own != move:
        yield tr("That win takes the {card} to {target}.", card=card_phrase(card), target=own.target.title)


def _is_progress(move: Move) -> bool:
    return move.source.kind in (RESERVE, WASTE.kind) or move.brings_home
