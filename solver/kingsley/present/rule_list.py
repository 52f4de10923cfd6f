"""This module writes what `rules` prints."""

from itertools import groupby
from textwrap import fill
from typing import NamedTuple

from kingsley.game.language import tr, translatable
from kingsley.game.variant import CELLS_OPTION, MAX_CELLS, PRESETS, RESTRICTIONS, Variant
from kingsley.present.ladder import WIDTH

_HEADINGS = {
    "rule set": translatable(
        "Does an emptied space in the tableau fill by itself? Give --rules the name that fits your game:"
    ),
    "preset": translatable("Or a preset, which is short for a rule set with options:"),
    "option": translatable("Options follow the name, as in --rules pysol+no-transfer:"),
}
_MARGIN = 22


class RuleEntry(NamedTuple):
    kind: str  # A key of _HEADINGS.
    name: str
    meaning: str
    source: str | None = None


def rule_entries(variant: Variant, is_whole_list: bool) -> list[RuleEntry]:
    """Return all that the variant's game can be played with, or else the parts of its own rules."""
    rule_sets = variant.game.rule_sets if is_whole_list else [variant.rules]
    entries = [RuleEntry("rule set", each.name, each.meaning, tr(each.source)) for each in rule_sets]
    for name, parts, meaning, source in PRESETS.values():
        if is_whole_list or parts == variant.rules_name:
            words = tr("{meaning} Short for {parts}.", meaning=tr(meaning), parts=parts)
            entries.append(RuleEntry("preset", name, words, source))
    if variant.game.has_cells and (is_whole_list or CELLS_OPTION in variant.rules_name):
        entries.append(
            RuleEntry("option", f"{CELLS_OPTION}N", tr("N tableau piles, from 1 to {limit}.", limit=MAX_CELLS))
        )
    restrictions = RESTRICTIONS.values() if is_whole_list else variant.restrictions
    return entries + [RuleEntry("option", each.name, f"{each.meaning}.") for each in restrictions]


def rules_text(entries: list[RuleEntry]) -> str:
    groups = groupby(entries, key=lambda entry: entry.kind)
    return "\n\n".join("\n".join([tr(_HEADINGS[kind]), *map(_paragraph, group)]) for kind, group in groups)


def _paragraph(entry: RuleEntry) -> str:
    text = entry.meaning + (" " + tr("Source: {source}", source=entry.source) if entry.source else "")
    first = f"  {entry.name}".ljust(_MARGIN)
    others = " " * _MARGIN
    return fill(text, WIDTH, initial_indent=first, subsequent_indent=others, break_on_hyphens=False)
