"""The board alone, as a PNG small enough to travel inside a mail."""

from typing import NamedTuple

from games.drawing.marks import Marks
from games.drawing.position_picture import draw_position
from games.drawing.tiles import png_of
from games.engine.state import State

MOST_BYTES = 43_000  # 60 kB once base64 has made it a third longer
# The longer side in pixels, and the colours. The first that fits is used.
# With more colours, many late positions would be too large and be encoded twice.
_QUALITIES = ((540, 48), (540, 32), (400, 32), (280, 16))


class MailPicture(NamedTuple):
    png: bytes
    width: int
    height: int


def draw_for_mail(state: State, marks: Marks) -> MailPicture:
    longest = _QUALITIES[0][0]
    picture = draw_position(state, marks, longest, longest)
    for side, colours in _QUALITIES:
        picture.thumbnail((side, side))
        png = png_of(picture, colours, effort=5)
        if len(png) <= MOST_BYTES:
            break
    return MailPicture(png, *picture.size)
