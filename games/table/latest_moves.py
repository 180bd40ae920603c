"""The three lines of the log that the game page shows."""

from collections.abc import Sequence

from django.utils.safestring import SafeString, mark_safe

from games.drawing.cached_templates import part
from games.table.log import Told

_LINES = 3  # table.css shows as many, since a move's reply only adds to the list


def latest_moves(told: Sequence[Told], news_after: int = 0, own_after: int = 0) -> SafeString:
    """The lines that matter most of those after `news_after`, and then all after `own_after`.

    Older lines fill what room is left. A short phone shows only the last that is a headline.
    """
    own = [each for each in told if each.seq > own_after]
    others = list(enumerate(told[: len(told) - len(own)]))
    others.sort(key=lambda pair: (pair[1].seq > news_after) * (1 + pair[1].line.weight))
    chosen = others[-_LINES:]
    lines = [(each.line, (at, each) == chosen[-1]) for at, each in sorted(chosen)]
    lines += [(each.line, True) for each in own]
    items = (part("line", line=line, is_headline=leads) for line, leads in lines[-_LINES:])
    return mark_safe("".join(items))
