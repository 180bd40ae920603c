"""Clock arithmetic around the stretches of time that don't count."""

from games.selectors._breaks import Breaks as Breaks
from games.selectors._breaks import Span as Span
