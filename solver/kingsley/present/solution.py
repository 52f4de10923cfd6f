"""What `solve` and `hint` print."""

from collections.abc import Iterator, Sequence

from kingsley.formats.text_format import format_position
from kingsley.game.cards import UNSEEN
from kingsley.game.moves import parse_move
from kingsley.game.position import Position, table_of
from kingsley.game.rules import PYSOL, PYSOL_MANUAL
from kingsley.game.words import counted
from kingsley.present.losses import explanation_text
from kingsley.present.narration import gesture_sentence, move_sentence, prospect_phrase, refill_sentence
from kingsley.solving.budget import Budget
from kingsley.solving.results import LIMIT_REASONS, Hint, Solution

_MOVE_WIDTH = len("f16-f15")


def solution_text(solution: Solution, budget: Budget, title: str | None = None) -> str:
    """The position, each move, and last the verdict, where it stays on the screen."""
    paragraphs = [(f"# {title}\n" if title else "") + format_position(solution.position)]
    if line := line_of(solution):
        paragraphs += ["\n".join(_move_lines(solution.position, line)), pysolfc_note(solution.position)]
    paragraphs.append(furthest_sentence(solution))
    if explanation := solution.explanation:
        paragraphs.append(explanation_text(solution.position, explanation))
    nodes = f"{counted(solution.nodes, 'node')}, " if budget.uses_engine else ""
    verdict = [f"Verdict: {verdict_phrase(solution)} ({nodes}{solution.seconds:.2f} s).", solution.reason]
    if solution.at_least is not None:
        is_best = len(solution.moves or ()) == solution.at_least
        verdict.append("No win is shorter." if is_best else f"No win has fewer than {solution.at_least} moves.")
    if option := _larger_budget(solution.reason, budget):
        verdict.append(f"To search further, add {option}.")
    return "\n\n".join([*filter(None, paragraphs), "\n".join(verdict)])


def line_of(solution: Solution) -> Sequence[str]:
    """The moves that it has to show, whether or not they win."""
    return solution.furthest.moves if solution.furthest else solution.moves or ()


def furthest_sentence(solution: Solution) -> str:
    if not (furthest := solution.furthest):
        return ""
    line = "This is the best line found. It leaves" if furthest.moves else "No line was found that leaves fewer than"
    return f"{line} {counted(furthest.cards_left, 'card')} off the foundations."


def verdict_phrase(solution: Solution) -> str:
    return solution.verdict + ("" if solution.moves is None else f" in {counted(len(solution.moves), 'move')}")


def _move_lines(position: Position, moves: Sequence[str]) -> Iterator[str]:
    table = table_of(position)
    for number, move in enumerate(moves, 1):
        played = table.play(parse_move(move))
        margin = f"{number:>{len(str(len(moves)))}}. {move:<{_MOVE_WIDTH}} "
        yield margin + move_sentence(played, table)
        if refill := refill_sentence(played):
            yield " " * len(margin) + refill


def _larger_budget(reason: str, budget: Budget) -> str | None:
    """The option that lifts the limit which the reason names, if there is one."""
    if budget.time_limit and reason.startswith(LIMIT_REASONS["time"]):
        return f"--time-limit {budget.time_limit * 10:g}"
    if reason.startswith(LIMIT_REASONS["memory"]):
        return f"--memory {budget.memory * 2}"
    return f"--max-nodes {budget.max_nodes * 10}" if reason.startswith(LIMIT_REASONS["nodes"]) else None


def hint_text(hint: Hint, position: Position) -> str:
    lines: list[str | None] = []
    if hint.move:
        table = table_of(position)
        played = table.play(parse_move(hint.move))
        lines += [f"{hint.move}: {move_sentence(played, table)}", refill_sentence(played)]
    if hint.moves[1:]:
        lines.append(f"Then: {' '.join(hint.moves[1:])}")
    lines += [hint.reason, hint.verdict and f"Verdict: {hint.verdict}."]
    if hint.chance and not hint.verdict:
        lines.append(f"Chance of winning: {prospect_phrase(hint.chance)}.")
    for move, chance in hint.alternatives:
        lines.append(f"Or {move} ({prospect_phrase(chance)}): {gesture_sentence(position, [parse_move(move)])}")
    lines += [hint.move and pysolfc_note(position), _read_as(position)]
    lines += [f"Warning: {warning}" for warning in hint.warnings]
    return "\n".join(filter(None, lines))


def _read_as(position: Position) -> str:
    groups = {"foundations": position.foundations, "reserves": position.reserves, "tableau": position.tableau}
    sizes = [f"{name} {' '.join(str(len(pile)) for pile in piles)}" for name, piles in groups.items()]
    for name, pile in (("waste", position.waste), ("stock", position.stock)):
        sizes.append(f"{name} {len(pile)}" + f" ({pile.count(UNSEEN)} unseen)" * (UNSEEN in pile))
    return f"Read as {position.variant.title}.\nCards: {'; '.join(sizes)}."


def pysolfc_note(position: Position) -> str:
    """How PySolFC must be set for our moves to be played there, if they can be."""
    variant = position.variant
    if variant.rules not in (PYSOL, PYSOL_MANUAL) or variant.tableau_piles != variant.game.usual_tableau_piles:
        return ""
    auto_deal = "on" if variant.rules.refills_waste else "off"
    return f"To follow these moves in PySolFC, set Auto drop off, Auto face up on and Auto deal {auto_deal}."
