"""This module writes the site's small files: its page, scripts and icons, and what leads a browser to them."""

import base64
import hashlib
import io
import json
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from kingsley.browser.building.tools import BUILDING, digest
from kingsley.game.language import ENGLISH, LANGUAGES, speaking
from kingsley.game.variant import find_variant
from kingsley.present.narration import frames_of, layout_of
from kingsley.present.pages import rendered
from kingsley.web.app import PAGE_FILES
from kingsley.web.entering import blank_deal
from kingsley.web.languages import language_names

_OWN_FILES = BUILDING.parent / "page"
_SERVICE_WORKER, _TYPES = "service-worker.js", "kingsley.d.ts"
_NOT_FOR_THE_SITE = "replay.", "refusal.", "notebook.", _SERVICE_WORKER
_ENTRANCE_TYPES = {
    "index.html": "text/html; charset=utf-8",
    "kingsley.js": "text/javascript",
    "manifest.json": "application/json",
}
_ICON_SIZES = 192, 512
_NIGHT, _FELT, _PAPER = "#0d1613", "#1b6547", "#f7f2e4"


def site_files(parts: dict[str, bytes], pyodide: Path) -> dict[str, bytes]:
    """Return every file of the site by its path."""
    versioned = _scripts_and_styles() | {f"{name}.bin": content for name, content in parts.items()}
    versioned |= {f"icon-{size}.png": _icon(size) for size in _ICON_SIZES}
    # Not every server knows that .mjs is JavaScript.
    versioned["pyodide.js"] = (pyodide / "pyodide.mjs").read_bytes().partition(b"//# sourceMappingURL")[0]
    constants = {
        "PART_SIZES": {name: len(content) for name, content in parts.items()},
        "PYODIDE_INFO": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
    }
    versioned["contents.js"] = "".join(
        f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()
    ).encode()

    folder = digest(content for _, content in sorted((versioned | _entrances("")).items())) + "/"
    site = {
        "folder": folder,
        "entrances": _ENTRANCE_TYPES,
        "checksums": {name: _checksum(versioned[name]) for name in sorted(versioned)},
    }
    return {
        **{folder + name: content for name, content in versioned.items()},
        **_entrances(folder),
        _SERVICE_WORKER: f"const SITE = {json.dumps(site)};\n\n".encode() + (_OWN_FILES / _SERVICE_WORKER).read_bytes(),
        _TYPES: (_OWN_FILES / _TYPES).read_bytes(),
    }


def _scripts_and_styles() -> dict[str, bytes]:
    files = PAGE_FILES | {file.name: file for file in _OWN_FILES.iterdir()}
    wanted = (name for name in files if name.endswith((".js", ".css")) and not name.startswith(_NOT_FOR_THE_SITE))
    return {name: files[name].read_bytes() for name in wanted}


def _checksum(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _entrances(folder: str) -> dict[str, bytes]:
    """These have the same names in every version, and lead into its folder."""
    other_pages = {language: _page(language, folder, {}) for language in LANGUAGES if language != ENGLISH}
    icons = [
        {"src": f"{folder}icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    manifest = {"name": "Kingsley", "start_url": ".", "display": "standalone", "icons": icons}
    texts = {
        "index.html": _page(ENGLISH, folder, other_pages),
        "kingsley.js": f'export {{ deal, solve, hint, review, grade }} from "./{folder}library.js";\n',
        "manifest.json": json.dumps(manifest | {"background_color": _NIGHT, "theme_color": _NIGHT}),
    }
    return {name: text.encode() for name, text in texts.items()}


def _page(language: str, folder: str, other_pages: dict[str, str]) -> str:
    with speaking(language, is_for_a_page=True):
        deal = blank_deal(find_variant())
        return rendered(
            "browser/page/index.html",
            languages=language_names(),
            is_shared=False,
            folder=folder,
            other_pages=other_pages,
            blank_deal=json.dumps({"layout": layout_of(deal), "frame": frames_of(deal, ())[0]}),
            background=_NIGHT,
        )


def _icon(size: int) -> bytes:
    """Draw a king on the felt. It stays within the middle, since phones cut icons to a shape of their own."""
    image = Image.new("RGB", (size, size), _FELT)
    drawing = ImageDraw.Draw(image)
    drawing.rounded_rectangle((0.28 * size, 0.2 * size, 0.72 * size, 0.8 * size), 0.05 * size, _PAPER)
    font = ImageFont.load_default(0.42 * size)
    drawing.text((size / 2, size / 2), "K", _NIGHT, font, "mm", stroke_width=size // 96)
    image.save(stream := io.BytesIO(), "png")
    return stream.getvalue()
