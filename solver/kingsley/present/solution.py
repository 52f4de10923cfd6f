"""This module writes what `solve` and `hint` print."""

from collections.abc import Iterator, Sequence

from kingsley.formats.text_format import format_position
from kingsley.game.cards import UNSEEN, Cards
from kingsley.game.language import figure, tr, tr_count, translatable
from kingsley.game.moves import parse_move
from kingsley.game.position import Position, table_of
from kingsley.game.rules import PYSOL, PYSOL_MANUAL
from kingsley.game.words import cards_phrase, moves_phrase, with_colon
from kingsley.present.losses import explanation_text
from kingsley.present.narration import gesture_sentence, move_sentence, prospect_phrase, refill_sentence
from kingsley.solving.budget import Budget
from kingsley.solving.results import LIMIT_REASONS, UNDECIDED, UNWINNABLE, WINNABLE, Hint, Solution

_MOVE_WIDTH = len("f16-f15")
_VERDICTS = {
    WINNABLE: translatable("winnable"),
    UNWINNABLE: translatable("unwinnable"),
    UNDECIDED: translatable("undecided"),
}


def solution_text(solution: Solution, budget: Budget, title: str | None = None) -> str:
    """Return the position, each move, and last the verdict, where it stays on the screen."""
    paragraphs = [(f"# {title}\n" if title else "") + format_position(solution.position)]
    if line := line_of(solution):
        paragraphs += ["\n".join(_move_lines(solution.position, line)), pysolfc_note(solution.position)]
    paragraphs.append(furthest_sentence(solution))
    if explanation := solution.explanation:
        paragraphs.append(explanation_text(solution.position, explanation))
    spent = [tr_count("{count} node", "{count} nodes", solution.nodes)] * budget.uses_search
    spent.append(f"{figure(solution.seconds, 2)} s")
    outcome = f"{verdict_phrase(solution)} ({', '.join(spent)})"
    verdict = [tr("Verdict: {verdict}.", verdict=outcome), solution.reason]
    if solution.at_least is not None:
        is_best = len(solution.moves or ()) == solution.at_least
        bound = tr("No win has fewer than {moves}.", moves=moves_phrase(solution.at_least))
        verdict.append(tr("No win is shorter.") if is_best else bound)
    if option := _larger_budget(solution.reason, budget):
        verdict.append(tr("To search further, add {option}.", option=option))
    return "\n\n".join([*filter(None, paragraphs), "\n".join(verdict)])


def line_of(solution: Solution) -> Sequence[str]:
    """Return the moves that it has to show, whether or not they win."""
    return solution.furthest.moves if solution.furthest else solution.moves or ()


def furthest_sentence(solution: Solution) -> str:
    if not (furthest := solution.furthest):
        return ""
    cards = cards_phrase(furthest.cards_left)
    if furthest.moves:
        return tr("These are the best moves that were found. They leave {cards} off the foundations.", cards=cards)
    return tr("No moves were found that leave fewer than {cards} off the foundations.", cards=cards)


def verdict_phrase(solution: Solution) -> str:
    if solution.moves is None:
        return tr(_VERDICTS[solution.verdict])
    return tr("winnable in {moves}", moves=moves_phrase(len(solution.moves)))


def _move_lines(position: Position, moves: Sequence[str]) -> Iterator[str]:
    table = table_of(position)
    for number, move in enumerate(moves, 1):
        played = table.play(parse_move(move))
        margin = f"{number:>{len(str(len(moves)))}}. {move:<{_MOVE_WIDTH}} "
        yield margin + move_sentence(played, table)
        if refill := refill_sentence(played):
            yield " " * len(margin) + refill


def _larger_budget(reason: str, budget: Budget) -> str | None:
    """Return the option that lifts the limit which the reason names, if there is one."""
    limit = next((name for name, words in LIMIT_REASONS.items() if reason.startswith(tr(words))), None)
    if limit == "time" and budget.time_limit:
        return f"--time-limit {budget.time_limit * 10:g}"
    if limit == "memory":
        return f"--memory {budget.memory * 2}"
    return f"--max-nodes {budget.node_cap * 10}" if limit == "nodes" else None


def hint_text(hint: Hint, position: Position) -> str:
    lines: list[str | None] = []
    if hint.move:
        table = table_of(position)
        played = table.play(parse_move(hint.move))
        lines += [with_colon(hint.move, move_sentence(played, table)), refill_sentence(played)]
    if hint.moves[1:]:
        lines.append(tr("Then: {moves}", moves=" ".join(hint.moves[1:])))
    lines.append(hint.reason)
    if hint.verdict == UNDECIDED:
        lines.append(tr("`kingsley solve` goes on until it knows."))
    if hint.chance and not hint.verdict:
        lines.append(tr("Chance of winning, with some cards unseen: {chance}.", chance=prospect_phrase(hint.chance)))
    for move, chance in hint.alternatives:
        words = gesture_sentence(position, [parse_move(move)])
        lines.append(tr("Or {move} ({chance}): {words}", move=move, chance=prospect_phrase(chance), words=words))
    lines += [hint.move and pysolfc_note(position), _read_as(position)]
    lines += [tr("Warning: {warning}", warning=warning) for warning in hint.warnings]
    return "\n".join(filter(None, lines))


def _read_as(position: Position) -> str:
    def size(pile: Cards) -> str:
        unseen = pile.count(UNSEEN)
        return str(len(pile)) + tr_count(" ({count} unseen)", " ({count} unseen)", unseen) * bool(unseen)

    groups = {name: " ".join(map(size, getattr(position, name))) for name in ("foundations", "reserves", "tableau")}
    sizes = tr(
        "Cards: foundations {foundations}; reserves {reserves}; tableau {tableau}; waste {waste}; stock {stock}.",
        waste=size(position.waste),
        stock=size(position.stock),
        **groups,
    )
    return tr("Read as {game}.", game=position.variant.title) + "\n" + sizes


def pysolfc_note(position: Position) -> str:
    """Say how PySolFC must be set for our moves to be played there, if they can be."""
    variant = position.variant
    if variant.rules not in (PYSOL, PYSOL_MANUAL) or variant.tableau_piles != variant.game.usual_tableau_piles:
        return ""
    if variant.rules.refills_waste:
        return tr("To follow these moves in PySolFC, set Auto drop off, Auto face up on and Auto deal on.")
    return tr("To follow these moves in PySolFC, set Auto drop off, Auto face up on and Auto deal off.")
