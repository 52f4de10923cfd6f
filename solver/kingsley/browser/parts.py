"""The site comes in parts. The solver's worker is given each when it first needs it."""

from pathlib import Path

ENGINE, SAT_MODEL = "engine", "sat"
HOME = Path(__file__).parents[2]  # Every part is unpacked here.
KERNELS = "compiled"  # This folder of the engine has the WebAssembly modules.


class MissingPart(BaseException):
    """Python cannot wait for a download. So its job ends, and is run again once the part has come."""


def weights_part(file: Path) -> str:
    return file.stem.replace("+", "-")  # Some servers read a plus sign as a space.
