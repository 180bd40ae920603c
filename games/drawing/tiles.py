"""Small pieces of SVG as pixels, which are slow to make, so they are kept and pasted together."""

import math
import re
import threading
import unicodedata
from collections import OrderedDict
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from games.drawing.standalone import standalone

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES_KEPT = 32_000_000  # all that games on four or five maps need
FONT = Path(__file__).parent / "fonts" / "Roboto-Bold.ttf"  # a server may have none of its own
# What that font lacks: all but Latin, Greek, Cyrillic and their punctuation.
_MISSING = re.compile(
    "[^ -~\xa0-\u0377\u0386-\u03ce\u0400-\u052f\u1e00-\u1eff\u2010-\u2027\u20a0-\u20be]"
)
_BYTES_BESIDE_PIXELS = 1000

Box = tuple[int, int, int, int]  # left, top, right and bottom


class Tile(NamedTuple):
    markup: str  # styled by the stylesheets, as on a page
    box: Box  # which holds all of it
    scale: float = 1  # pixels for each of its units
    within: str = "board"  # the class of the <svg> around it


class _Pixels(NamedTuple):
    image: "Image"
    left: int
    top: int
    size: int  # in bytes, with its markup


class KeptTiles:
    """The tiles last used. `lru_cache` can't bound them, as some are 1,000 times others' size."""

    def __init__(self) -> None:
        self.tiles: OrderedDict[Tile, _Pixels] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def pixels(self, tile: Tile) -> _Pixels:
        with self.lock:
            if tile not in self.tiles:
                self.tiles[tile] = _rasterise(tile)
                self.size += self.tiles[tile].size
            self.tiles.move_to_end(tile)
            found = self.tiles[tile]
            while self.size > MOST_BYTES_KEPT:
                self.size -= self.tiles.popitem(last=False)[1].size
            return found


kept = KeptTiles()


def blank(width: int, height: int, colour: str) -> "Image":
    from PIL import Image  # most processes never draw

    return Image.new("RGB", (width, height), colour)


def paste(picture: "Image", tile: Tile, x: float = 0, y: float = 0) -> None:
    """Draws the tile with its origin on the pixel nearest to that place."""
    image, left, top, _ = kept.pixels(tile)
    picture.paste(image, (round(x) + left, round(y) + top), image)


def png_of(picture: "Image", colours: int, effort: int) -> bytes:
    """`effort` is zlib's level of compression, from 1 to 9."""
    from PIL.Image import Quantize

    file = BytesIO()
    picture.quantize(colours, Quantize.FASTOCTREE).save(file, "PNG", compress_level=effort)
    return file.getvalue()


def drawable(text: str) -> str:
    """The text without what the font lacks, such as emoji. Empty if letters would be lost."""
    text = unicodedata.normalize("NFC", text)
    if any(letter.isalnum() for letter in _MISSING.findall(text)):
        return ""
    return " ".join(_MISSING.sub(" ", text).split())


def _rasterise(tile: Tile) -> _Pixels:
    from PIL import Image
    from resvg_py import svg_to_bytes

    left, top = (math.floor(edge * tile.scale) for edge in tile.box[:2])
    right, bottom = (math.ceil(edge * tile.scale) for edge in tile.box[2:])
    root = standalone(
        f'<svg class="{tile.within}" width="{right - left}" height="{bottom - top}" '
        'font-family="Roboto" font-weight="700" text-anchor="middle">'
        f'<g transform="translate({-left} {-top}) scale({tile.scale})">{tile.markup}</g></svg>'
    )
    root.set("xmlns", "http://www.w3.org/2000/svg")
    labels = list(root.iter("text"))
    for label in labels:
        label.text = drawable(label.text or "")
    svg = ElementTree.tostring(root, encoding="unicode")
    png = svg_to_bytes(svg, skip_system_fonts=True, font_files=[str(FONT)] if labels else None)
    whole = Image.open(BytesIO(png))
    inked = whole.getbbox() or (0, 0, 1, 1)
    image = whole.crop(inked)
    size = 4 * image.width * image.height + len(tile.markup) + _BYTES_BESIDE_PIXELS
    return _Pixels(image, left + inked[0], top + inked[1], size)
