"""The errors that users can cause."""


class InputError(ValueError):
    """A seed, option, position or file that cannot be used. The message names the cause."""


class IllegalMove(ValueError):
    """A move that the rules do not allow. The message says why."""
