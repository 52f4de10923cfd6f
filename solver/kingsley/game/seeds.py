"""Seeds, which are PySolFC's game numbers."""

import re
from numbers import Integral

from kingsley.game.errors import InputError
from kingsley.game.typography import plain
from kingsley.game.words import quoted

MAX_SEED = 10**20 - 1
FIRST_TWISTER_SEED = 32000  # Below this, PySolFC shuffles with a weaker generator.

_SEPARATORS = re.compile(r"[\s#_.,-]")
_GAME_NUMBER = re.compile(r"(ms)?0*([1-9][0-9]{0,19})")
# PySolFC would read -5 as 5, and 1.5 or 1..5 as 15, which nobody who typed them meant.
_OTHER_NUMBER = re.compile(r"-.*|[0-9]+\.[0-9]{1,2}|[0-9]+\.\.+[0-9]+", re.DOTALL)
_OUT_OF_RANGE = "seeds are whole numbers from 1 to 10^20 - 1"


def looks_like_several(text: str) -> bool:
    """Whether a seed's separators suggest a range or a list, and not the grouping of digits."""
    text = "".join(plain(text).split())
    if ends := re.fullmatch(r"([1-9][0-9]{0,19})-([1-9][0-9]{0,19})", text):
        return int(ends[1]) < int(ends[2])
    return "," in text and not re.fullmatch(r"#?[0-9]{1,3}(,[0-9]{3})+", text)


def parse_seed(seed: int | str) -> int:
    """A whole number, or a game number as PySolFC shows it: "#ms617" or "#12345-67890-12345"."""
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        seed = int(seed)
        if 1 <= seed <= MAX_SEED:
            return seed
        shown = f" {seed}" if abs(seed) < MAX_SEED**2 else ""  # Python refuses to print very long integers.
        raise InputError(f"bad seed{shown}: {_OUT_OF_RANGE}")
    text = plain(str(seed)).strip().lower()
    match = _GAME_NUMBER.fullmatch(_SEPARATORS.sub("", text))
    if not match or isinstance(seed, float) or _OTHER_NUMBER.fullmatch(text):
        raise InputError(f"bad seed {quoted(seed)}: {_OUT_OF_RANGE}")
    number = int(match[2])
    if match[1] and number >= FIRST_TWISTER_SEED:
        raise InputError(
            f"bad seed {quoted(seed)}: from {FIRST_TWISTER_SEED} up, PySolFC's 'ms' numbers name other deals than "
            "the bare numbers, and Kingsley deals only the bare ones"
        )
    return number
