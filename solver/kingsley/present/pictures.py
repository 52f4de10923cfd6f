"""This module draws a position as pixels, for the videos of the environment. The colours are those of the pages."""

from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kingsley.game.cards import UNSEEN, Card
from kingsley.game.position import Position
from kingsley.present.table_rows import ShownPile, is_red, rank_face, rows_of, suit_face

_FELT, _SPACE, _LABEL = "#1b6347", "#17533c", "#d2e8db"
_FACE, _EDGE, _BACK, _BLACK, _RED = "#fbf8ee", "#8f8c82", "#8e2733", "#1b2026", "#c2262e"
# These are in pixels. Video encoders want the sides of the picture to be multiples of 16.
_WIDTH, _ROW_HEIGHT, _MARGIN = 640, 96, 16
_CARD_WIDTH, _CARD_HEIGHT, _LABEL_HEIGHT = 52, 72, 16
_PILE_PITCH, _FAN_PITCH = 78, 28


def picture_of(position: Position) -> np.ndarray:
    """Return rows of red, green and blue bytes. All positions of one variant give the same size."""
    rows = rows_of(position)
    picture = Image.new("RGB", (_WIDTH, len(rows) * _ROW_HEIGHT + _MARGIN), _FELT)
    pen = ImageDraw.Draw(picture)
    for number, row in enumerate(rows):
        for column, pile in enumerate(row):
            _draw_pile(pen, pile, _MARGIN + column * _PILE_PITCH, _MARGIN // 2 + number * _ROW_HEIGHT)
    return np.array(picture)


def _draw_pile(pen: ImageDraw.ImageDraw, pile: ShownPile, left: int, top: int) -> None:
    pen.text((left, top), pile.label, _LABEL, _font(11))
    top += _LABEL_HEIGHT
    pen.rounded_rectangle((left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), 5, _SPACE)
    room = _WIDTH - _MARGIN - _CARD_WIDTH - left
    pitch = min(_FAN_PITCH, room / max(len(pile.cards) - 1, 1))
    for index, card in enumerate(pile.cards):
        _draw_card(pen, card, left + round(index * pitch), top)


def _draw_card(pen: ImageDraw.ImageDraw, card: Card, left: int, top: int) -> None:
    box = left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT
    if card == UNSEEN:
        pen.rounded_rectangle(box, 5, _BACK, _FACE, width=3)
        return
    colour = _RED if is_red(card) else _BLACK
    pen.rounded_rectangle(box, 5, _FACE, _EDGE)
    pen.text((left + 3, top + 2), rank_face(card), colour, _font(18))
    pen.text((left + 3, top + 22), suit_face(card), colour, _font(18))


@cache
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    """Matplotlib brings a font that has the suits, so the picture is the same on every system."""
    file = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    return ImageFont.truetype(str(file), pixels)  # Pillow 10.1 takes no Path.
