"""This module has the rules under which a file or a typed position opens: its own, unless the player chose others for
it.
"""

import io
from contextlib import suppress
from dataclasses import replace

from kingsley.formats.played_games import played_game
from kingsley.formats.reading import Entry, read_game_to_play
from kingsley.game.errors import InputError
from kingsley.game.position import position_after
from kingsley.game.unseen import check_partly_entered
from kingsley.game.variant import Variant


def read_upload(data: bytes, shown: Variant, is_chosen: bool) -> Entry:
    """`shown` is what New game shows. It serves a file that names no game or rules, even if it is only the last game's.

    Rules that she has chosen replace the file's own, where its cards and moves fit them.
    """
    entry = read_game_to_play(io.BytesIO(data), None, None, shown)
    if is_chosen and entry.position.rules != shown.rules_name:
        with suppress(InputError):
            if entry.saved_game:
                return _save_under(data, shown.rules_name) or entry
            return _position_under(entry, shown) or entry
    return entry


def _save_under(data: bytes, rules: str) -> Entry | None:
    entry = read_game_to_play(io.BytesIO(data), None, rules)
    return entry if entry.position.rules == rules else None  # Its moves may need other rules.


def _position_under(entry: Entry, variant: Variant) -> Entry | None:
    if entry.position.game != variant.game.name:
        return None
    changed = entry._replace(position=replace(entry.position, rules=variant.rules_name))
    check_partly_entered(changed.position)
    own_end, changed_end = (position_after(*played_game(each)) for each in (entry, changed))
    return changed if replace(changed_end, rules=own_end.rules) == own_end else None
