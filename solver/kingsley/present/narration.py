"""This module has moves for someone who follows them: in words, and as the frames that `page/table.js` draws on both
pages.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from kingsley.game.cards import UNSEEN, rank_letter
from kingsley.game.language import tr, tr_as
from kingsley.game.moves import STOCK, Move
from kingsley.game.position import Position, piles_of, table_of
from kingsley.game.rules import is_rising
from kingsley.game.table import PlayedMove, Table
from kingsley.game.validation import describe_sequence
from kingsley.game.words import card_phrase, chance_phrase, moves_phrase
from kingsley.present.losses import marks_on


def move_sentence(played: PlayedMove, table: Table) -> str:
    """Tell the player to make a move. `table` is as the move left it."""
    card, (source, target), _ = played
    if source == STOCK:
        turned = tr("Turn the stock: {card} goes to the waste.", card=card_phrase(card))
        return tr("Turn the stock.") if card == UNSEEN else turned
    names = {"card": card_phrase(card), "origin": source.as_origin, "target": target.title}
    if covered := table.piles[target][-2:-1]:
        return tr("Move {card} {origin} to {target}, on {covered}.", covered=card_phrase(covered[0]), **names)
    return tr("Move {card} {origin} to {target}.", **names)


def refill_sentence(played: PlayedMove) -> str | None:
    """Say what the rules then do, if anything."""
    _, move, card = played
    if card == UNSEEN:
        return tr("The stock refills {pile}.", pile=move.source.title)
    return card and tr("The stock refills {pile} with {card}.", pile=move.source.title, card=card_phrase(card))


def move_report(played: PlayedMove, table: Table) -> str:
    """Say what the player did. `table` is as the move left it."""
    card, (source, target), _ = played
    if source == STOCK:
        return tr("You turned the stock.") if card == UNSEEN else tr("You turned up {card}.", card=card_phrase(card))
    names = {"card": card_phrase(card), "origin": source.as_origin, "target": target.title}
    if covered := table.piles[target][-2:-1]:
        return tr("You moved {card} {origin} to {target}, on {covered}.", covered=card_phrase(covered[0]), **names)
    return tr("You moved {card} {origin} to {target}.", **names)


def refill_report(played: PlayedMove) -> str | None:
    """Say what the rules then did, if anything."""
    _, move, card = played
    if card == UNSEEN:
        return tr("The stock refilled {pile}.", pile=move.source.title)
    return card and tr("The stock refilled {pile} with {card}.", pile=move.source.title, card=card_phrase(card))


def gesture_sentence(position: Position, moves: Sequence[Move]) -> str:
    table = table_of(position)
    sentence = move_sentence([table.play(move) for move in moves][-1], table)
    if len(moves) == 1:
        return sentence
    names = {"moves": moves_phrase(len(moves) - 1), "sentence": sentence[0].lower() + sentence[1:]}
    if all(move.is_transfer for move in moves[:-1]):
        return tr("After {moves} between foundations, {sentence}", **names)
    return tr("After {moves}, {sentence}", **names)


def prospect_phrase(chance: float | None) -> str:
    """Say what a hint's chance says of its move."""
    if chance is None:
        return tr("not known")
    return tr("loses") if chance == 0 else tr("keeps the win") if chance == 1 else chance_phrase(chance)


def layout_of(position: Position) -> dict[str, Any]:
    """Return what no move changes."""
    foundations = position.variant.game.foundations
    return {
        "titles": {str(pile): pile.heading for pile in piles_of(position)},
        "phrases": {str(pile): pile.title for pile in piles_of(position)},
        "short_titles": {
            "s": tr_as("in four letters or five", "Stock"),
            "w": tr_as("in four letters or five", "Waste"),
        },
        "sequences": list(map(describe_sequence, foundations)),
        "bases": [rank_letter(sequence[0]) for sequence in foundations],
        "rising": list(map(is_rising, foundations)),
        "builds": not position.variant.game.has_cells,
    }


def frames_of(position: Position, moves: Iterable[Move], were_played: bool = False) -> list[dict[str, Any]]:
    """Return the table at the start, and after each move. The words are advice, unless the moves `were_played`."""
    tell_move, tell_refill = (move_report, refill_report) if were_played else (move_sentence, refill_sentence)
    table = table_of(position)
    frames = [_snapshot(table)]
    for move in moves:
        played = table.play(move)
        frames.append(
            {
                **_snapshot(table),
                "move": str(move),
                "source": str(move.source),
                "target": str(move.target),
                "refilled": played.refill and str(move.source),
                "text": tell_move(played, table),
                "refill": tell_refill(played),
            }
        )
    return frames


def _snapshot(table: Table) -> dict[str, Any]:
    piles = {str(pile): " ".join(cards) for pile, cards in table.piles.items()}
    return {"piles": piles, "won": table.is_won} | ({"marks": marks} if (marks := marks_on(table)) else {})
