"""The `kingsley` command begins here. It gets ready for Ctrl-C before it imports anything that takes time."""

import _thread
import signal
import sys
import time

_INTERRUPTED = 130
_RETRY_SECONDS = 0.02


def main() -> None:
    try:
        _run_command()
    except BaseException as error:
        if not isinstance(error, KeyboardInterrupt) and (isinstance(error, SystemExit) or not _CtrlC.was_pressed):
            raise
        print("Interrupted.", file=sys.stderr)
        sys.exit(_INTERRUPTED)


def _run_command() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A background job is meant to ignore it.
        signal.signal(signal.SIGINT, _CtrlC.hear)
    from kingsley.cli import main as command

    command(prog_name="kingsley")


class _CtrlC:
    """An import can turn a KeyboardInterrupt into another error, print it, or drop it. So we note the signal itself."""

    was_pressed = False

    @classmethod
    def hear(cls, *_: object) -> None:
        cls.was_pressed = True
        sys.excepthook = lambda *_: None  # NumPy's extensions print the error that they met while loading.
        sys.unraisablehook = cls._raise_again
        raise KeyboardInterrupt

    @staticmethod
    def _raise_again(dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops an error that is raised in a finalizer, and each import runs some."""

        def interrupt_soon() -> None:
            time.sleep(_RETRY_SECONDS)
            _thread.interrupt_main()

        if dropped.exc_type is KeyboardInterrupt:
            # Our other threads come from background.py, but it is not safe to import anything inside a finalizer.
            _thread.start_new_thread(interrupt_soon, ())


if __name__ == "__main__":
    main()
