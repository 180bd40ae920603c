"""Draws an uploaded logo afresh, so that nothing of the file but its pixels is kept."""

import struct
from hashlib import sha256
from io import BytesIO
from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageOps, ImageStat

MOST_MEGABYTES = 2
LONGEST_SIDE = 4096
APP_ICON_SIDE = 512
NAVY = "#10374d"
_LOGO_SIDE = 96
_DARK = 90  # of 255: a logo that is darker on average is lost on navy
_APP_ICON_MARGIN = 72  # phones cut the icon round


class Logo(NamedTuple):
    logo: bytes = b""
    app_icon: bytes = b""
    logo_digest: str = ""


def read_logo(file: IO[bytes]) -> Logo:
    picture = _on_white_if_dark(_open(file))
    corner = picture.crop((0, 0, 1, 1)).resize((APP_ICON_SIDE, APP_ICON_SIDE))
    app_icon = Image.alpha_composite(Image.new("RGBA", corner.size, NAVY), corner)
    inner = _square(picture, APP_ICON_SIDE - 2 * _APP_ICON_MARGIN)
    app_icon.alpha_composite(inner, (_APP_ICON_MARGIN, _APP_ICON_MARGIN))
    small, large = _png(_square(picture, _LOGO_SIDE)), _png(app_icon.convert("RGB"))
    return Logo(small, large, sha256(small + large).hexdigest()[:16])


def _open(file: IO[bytes]) -> Image.Image:
    too_large = ValidationError(
        f"A logo can be at most {LONGEST_SIDE:,} pixels wide and high.", "too_many_pixels"
    )
    try:
        picture = Image.open(file, formats=["PNG", "JPEG", "WEBP"])
        if max(picture.size) > LONGEST_SIDE:
            raise too_large
        _turn_upright(picture)
        if picture.mode == "I;16":  # `convert` would clip 16-bit grey to white
            return picture.point(lambda shade: shade / 256).convert("RGBA")
        return picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise ValidationError("That isn’t a PNG, JPEG or WebP picture.", "no_picture") from None


def _turn_upright(picture: Image.Image) -> None:
    tags = picture.getexif()
    for tag in set(tags) - {ExifTags.Base.Orientation}:
        del tags[tag]  # Pillow would write them out again, and fail on a damaged one
    ImageOps.exif_transpose(picture, in_place=True)


def _on_white_if_dark(picture: Image.Image) -> Image.Image:
    alpha = picture.getchannel("A")
    shades = ImageStat.Stat(picture.convert("L"), alpha)
    if not shades.count[0]:
        raise ValidationError("That picture is wholly transparent.", "blank")
    if alpha.getextrema()[0] == 255 or shades.mean[0] >= _DARK:
        return picture
    inner = _square(picture, APP_ICON_SIDE - _APP_ICON_MARGIN)
    white = Image.new("RGBA", (APP_ICON_SIDE, APP_ICON_SIDE), "white")
    white.alpha_composite(inner, (_APP_ICON_MARGIN // 2, _APP_ICON_MARGIN // 2))
    return white


def _square(picture: Image.Image, side: int) -> Image.Image:
    width, height = (max(1, each * side // max(picture.size)) for each in picture.size)
    square = Image.new("RGBA", (side, side))
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    square.paste(fitted, ((side - width) // 2, (side - height) // 2))
    return square


def _png(picture: Image.Image) -> bytes:
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()
