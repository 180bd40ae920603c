"""Reads the site's templates without their indentation, which every move would pay to compress.

A line break counts as one space, so a long tag or attribute may go on in the next line. It counts
as nothing only where a browser would ignore it, or where there is a space beside it already.
"""

import re

from django.template import Origin
from django.template.loaders import filesystem

_BOXES = (
    "article|aside|button|caption|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|h[1-6]"
    "|header|legend|li|main|nav|ol|option|p|section|select|summary|table|tbody|t[dhr]|thead|ul"
)
_INLINES = "a|b|label|small|span|strong"
_KEPT_AS_WRITTEN = "pre|script|style|textarea"
_ATTRIBUTES = r"\b(?:{%.*?%}|[^<>])*+>"
_ARGUMENTS = r"\b(?:(?!%}).)*%}"
_OPENING = (
    rf"^(?:{{% (?:if|elif|else|for|with|block|load){_ARGUMENTS}|<(?:{_INLINES}){_ATTRIBUTES})"
)
_CLOSING = rf"(?:{{% (?:elif|else|endif|endwith|endblock){_ARGUMENTS}|</(?:{_INLINES})>)$"
_OPTIONAL_WORDS = rf"{{% if{_ARGUMENTS} (?:(?!{{% (?:if|el|endif)).)*{{% endif %}}(?:[> ]|$)"

_VERBATIM = re.compile(rf"(<(?:{_KEPT_AS_WRITTEN})\b.*?</(?:{_KEPT_AS_WRITTEN})>)", re.S)
_INDENT = re.compile(r"[ \t]*\n[ \t\n]*")
# A tag on a line of its own has a break on its outer side, and optional words bring their space.
_SPARE_BREAK = re.compile(rf"({_OPENING})\n|\n(?={_CLOSING}|{_OPTIONAL_WORDS})", re.MULTILINE)
_AT_BOX_EDGE = re.compile(rf"(<(?:{_BOXES}){_ATTRIBUTES})\n|\n(?=</(?:{_BOXES})>)")
_BETWEEN_WORDS = re.compile(rf"\n(?!<(?:{_BOXES})\b|\Z)")


def unindented(source: str) -> str:
    pieces = _VERBATIM.split(source)
    pieces[::2] = map(_joined, pieces[::2])
    return "".join(pieces)


def _joined(source: str) -> str:
    text = _SPARE_BREAK.sub(r"\1", _INDENT.sub("\n", source))
    return _BETWEEN_WORDS.sub(" ", _AT_BOX_EDGE.sub(r"\1", text))


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        return unindented(source) if origin.name.endswith((".html", ".svg")) else source
