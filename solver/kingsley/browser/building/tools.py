"""The build's plumbing: other programs, steps that need not be repeated, and archives."""

import gzip
import hashlib
import io
import shutil
import subprocess
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from kingsley.solving.background import in_background, result_of

PACKAGE = Path(__file__).parents[2]
BUILDING = Path(__file__).parent

Item = TypeVar("Item")
Result = TypeVar("Result")


def run(program: str, *arguments: object) -> str:
    if not (path := shutil.which(program)):
        raise click.ClickException(f"building the site needs Node.js 20 or later with npm, and {program} was not found")
    result = subprocess.run([path, *map(str, arguments)], capture_output=True, text=True)
    if result.returncode:
        raise click.ClickException(f"{program} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    running = [in_background(partial(work, item)) for item in items]
    return [result_of(each) for each in running]


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:16]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def made_once(work: Path, step: str, inputs: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    """Return a folder that `make` has filled. It does so again only when the inputs have changed."""
    folder = work / f"{step}-{digest(inputs)}"
    if not folder.exists():
        for earlier in work.glob(f"{step}-*"):
            shutil.rmtree(earlier)
        (draft := work / f"{step}-draft").mkdir(parents=True)
        make(draft)
        draft.rename(folder)
    return folder


def archive(files: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    """Return a zip file without dates. By default it is not compressed, since compressing it whole gains more."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        for name in sorted(files):
            packed.writestr(zipfile.ZipInfo(name), files[name], method)
    return stream.getvalue()


def contents_of(folder: Path) -> dict[str, bytes]:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files_in(folder)}


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
