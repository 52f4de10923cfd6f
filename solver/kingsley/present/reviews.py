"""This module has a review's turning points in words, for the terminal and the playing page."""

import math
import textwrap
from collections.abc import Sequence

from kingsley.coaching.explanations import plan_in_words
from kingsley.coaching.reviews import Review
from kingsley.coaching.turning_points import MISTAKE, TurningPoint
from kingsley.game.language import tr, tr_count, translatable
from kingsley.game.moves import TABLEAU, TURN, Move, parse_move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.unseen import with_certain_cards
from kingsley.game.verification import parse_moves
from kingsley.game.words import chance_phrase, with_colon
from kingsley.present.losses import explanation_text
from kingsley.present.narration import move_report, refill_report
from kingsley.sat.model import is_available
from kingsley.solving.results import UNDECIDED

_WIDTH = 100


def lesson_of(review: Review) -> str:
    """Name the one thing to learn, if there is one. The words do not give the better move away."""
    last = math.inf if review.lost_after is None else review.lost_after  # No later move could have mattered.
    mistakes = [point for point in review.turning_points if point.kind == MISTAKE and point.number <= last]
    if not mistakes:
        return ""
    worst = max(mistakes, key=lambda point: (point.is_losing, (point.best or 0) - point.expected))
    played, better = parse_move(worst.move), parse_move(worst.better[-1])
    if played == TURN and better == TURN:
        words = translatable("Get the table ready before you turn the stock. At move {number}, you turned too soon.")
    elif played == TURN:
        words = translatable("Look for a card to move before you turn the stock. At move {number}, there was one.")
    elif played.target.kind is TABLEAU:
        words = translatable("Think twice before you put a card on the tableau. At move {number}, that cost you.")
    elif better == TURN:
        words = translatable("A card that fits is not always worth playing. At move {number}, it was better to wait.")
    else:
        words = translatable("Compare your moves before you play a card home. At move {number}, another was better.")
    return tr(words, number=worst.number)


def point_label(point: TurningPoint) -> str:
    if point.is_losing:
        return tr("lost the game, by a mistake") if point.kind == MISTAKE else tr("lost the game, by bad luck")
    return tr("a mistake") if point.kind == MISTAKE else tr("bad luck")


def point_figures(point: TurningPoint) -> str:
    """Write a turning point's chances for a list.

    Where a lucky card hid a mistake, they show what the move itself left.
    """
    after = min(point.after, point.expected) if point.kind == MISTAKE else point.after
    first, last = (min(max(round(100 * chance), 1), 99) for chance in (point.before, after))
    return tr("{before} → {after}%", before=first, after=last) if first > last else ""


def point_sentences(point: TurningPoint) -> str:
    """They do not give the better move away."""
    chances = {"before": point.before, "expected": point.expected, "after": point.after}
    names = {name: chance_phrase(chance) for name, chance in chances.items()}
    change = tr("The chance went from {before} to {after}.", **names)
    if names["before"] == names["after"]:
        change = tr("The chance stayed at {after}.", **names)
    if point.kind != MISTAKE and not point.is_losing:
        return " ".join([change, tr("The move was sound, and the card that came was not.")])
    sentences = [change]
    if names["expected"] != names["after"]:
        unlucky = tr("The move itself left {expected} on average, and the card that came took the rest.", **names)
        lucky = tr("The move itself left {expected} on average, and the card that came was lucky.", **names)
        sentences.append(unlucky if point.after < point.expected else lucky)
    if point.kind != MISTAKE:
        sentences.append(tr("Nothing in sight showed the danger."))
    return " ".join(sentences)


def better_sentence(position: Position, point: TurningPoint) -> str:
    if not point.better or point.best is None:
        return ""
    plan = plan_in_words(position, list(parse_moves(point.better)))
    if point.is_losing:
        return tr("The way to win was {plan}.", plan=plan)
    return tr("It was better {plan}, which leaves {chance}.", plan=plan, chance=chance_phrase(point.best))


def review_text(start: Position, moves: Sequence[Move], review: Review) -> str:
    start = with_certain_cards(start)
    played = tr_count("{count} move played.", "{count} moves played.", len(moves))
    lines = [with_colon(start.variant.title, played), *filter(None, [lesson_of(review)]), *review.reason.splitlines()]
    if review.outcome == UNDECIDED and not start.has_unseen_cards:
        option = "--method exact" if is_available(start.variant) else "--max-nodes 100000000"
        lines.append(tr("To try for longer, add {option}.", option=option))
    paragraphs = ["\n".join(map(_filled, lines))]
    if review.turning_points:
        points = (_point_text(position_after(start, moves[: each.number - 1]), each) for each in review.turning_points)
        paragraphs.append(
            "\n".join([tr("Turning points, with the chance for someone who cannot see the stock:"), *points])
        )
    if review.explanation:
        lost = position_after(start, moves[: review.lost_after])
        paragraphs.append(explanation_text(lost, review.explanation, review.lost_after))
    return "\n\n".join(paragraphs)


def _point_text(position: Position, point: TurningPoint) -> str:
    table = table_of(position)
    played = table.play(parse_move(point.move))
    heading = with_colon(tr("Move {number}", number=point.number) + f" ({point.move})", point_label(point))
    sentences = (
        move_report(played, table),
        refill_report(played),
        point_sentences(point),
        better_sentence(position, point),
    )
    return f"  {heading}.\n" + _filled(" ".join(filter(None, sentences)), margin="    ")


def _filled(text: str, margin: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False)
