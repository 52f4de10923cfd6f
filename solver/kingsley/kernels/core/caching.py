"""This module keeps compiled kernels on disk, and notices when such a file is damaged."""

import hashlib
import os
import pickle
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

# Kernels never allocate, so reference counting (Numba's "NRT") is off. Passing arrays around is then free.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _CheckedFiles:
    """This replaces Numba's index and data files, which Numba loads and runs whatever has become of them.

    Each signature has one file, which begins with a checksum. One that fails it is compiled and written again.
    """

    def __init__(self, stem: Path) -> None:
        self._stem = stem

    def _path(self, key: object) -> Path:
        return Path(f"{self._stem}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.nbc")

    def load(self, key: object) -> Any:
        with suppress(OSError):
            checksum, _, content = self._path(key).read_bytes().partition(b"\n")
            if checksum == _checksum(content):
                stored_key, code = pickle.loads(content)
                return code if stored_key == key else None
        return None

    def save(self, key: object, code: object) -> None:
        content = dumps((key, code))
        draft = Path(f"{self._stem}.{uuid.uuid4().hex[:16]}.tmp")
        with suppress(OSError):  # On a full disk the kernel still runs.
            try:
                draft.write_bytes(_checksum(content) + b"\n" + content)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def cached_dispatcher(function: Any, nogil: bool) -> Any:
    """Return Numba's wrapper, which compiles the function for the arguments that it gets, or loads it from disk."""
    dispatcher = numba.njit(nogil=nogil, **_OPTIONS)(function)
    _keep_on_disk(dispatcher)
    return dispatcher


def _keep_on_disk(dispatcher: Any) -> None:
    if CACHE_FOLDER is None or numba.config.DISABLE_JIT:
        return
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = CACHE_FOLDER  # Numba reads it once, just below.
    try:
        cache = dispatcher._cache = FunctionCache(dispatcher.py_func)
    finally:
        numba.config.CACHE_DIR = users_folder
    cache._cache_file = _CheckedFiles(Path(cache.cache_path, cache._impl.filename_base))


def _find_cache_folder() -> str | None:
    """Name a writable folder after all kernel sources, since Numba notices changes only to a function's own file."""
    kernels = Path(__file__).parents[1]
    digest = hashlib.sha256(f"{numba.__version__} boundscheck={numba.config.BOUNDSCHECK}".encode())
    for source in sorted(kernels.rglob("*.py")):
        digest.update(source.read_bytes())
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    for parent in (numba.config.CACHE_DIR, kernels / "__pycache__", user_cache):
        if not parent or str(parent).startswith("~"):
            continue
        folder = Path(parent, f"kingsley-{digest.hexdigest()[:16]}")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return str(folder)
    return None


CACHE_FOLDER = _find_cache_folder()
