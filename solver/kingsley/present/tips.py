"""This module has the rules of thumb that helped a program, as notebooks/3-rules-of-thumb.ipynb measures them."""

from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, TABLEAU, WASTE
from kingsley.game.variant import Variant
from kingsley.present.lessons import Lesson


def tips(variant: Variant) -> dict[str, Lesson]:
    """Return the rules of thumb by their names in the study.

    Those that need a forbidden move are left out, and untried games get none.
    """
    if not variant.game.is_two_way_cell_game:
        return {}
    runs = tr("When several cards fit, play the one that starts the longest run. Look under the top cards too.")
    found = {
        "runs": Lesson("3H 4S 5C …", runs),
        "waste_first": Lesson("9D →", tr("Of equal runs, begin with the waste's card, before another covers it.")),
    }
    if variant.has_transfers:
        meeting = tr(
            "Keep two foundations meeting. A rising one at 6 and a falling one at 7 can pass cards, and so make room"
            " for any rank. Rather than end that for a single card, turn the stock."
        )
        found["meeting"] = Lesson("6S ↔ 7D", meeting)
    if any(variant.allows(source, TABLEAU) for source in (RESERVE, WASTE.kind)):
        digging = tr("Park a card only to reach one that fits, unless there is no other move.")
        found["digging"] = Lesson("8S QH → -", digging)
    if variant.allows(FOUNDATION, TABLEAU):
        lifting = tr("Take a card back from a foundation if that lets another in, and a tableau card can then go home.")
        found["lifting"] = Lesson("JC → -", lifting)
    return found
