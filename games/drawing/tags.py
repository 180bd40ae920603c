"""Pictures of the game. A page that uses them links games/board.css and has one {% game_art %}."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from django import template
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.drawing import words
from games.drawing.board import draw_board
from games.drawing.cached_templates import forget_parts, part
from games.drawing.marks import Marks
from games.drawing.thumbnail import draw_thumbnail
from games.engine.board import Board
from games.engine.cards import RESOURCES, Cards, cards_to_json, describe
from games.engine.state import Holding, State
from languages.current import cache_by_language

register = template.Library()

_MOST_ICONS_IN_A_ROW = 4
_STAMP = (
    '<svg class="art" viewBox="0 0 48 48" aria-hidden="true">'
    '<path d="M0 0h0" marker-start="url(#stamp-{})"/></svg>'
)


@register.simple_tag
@lru_cache(maxsize=1)
def game_art() -> SafeString:
    return render_to_string("games/drawing/_art.svg")


@register.simple_tag
def board(
    position: State | Board, names: Sequence[str] = (), marks: Marks | None = None
) -> SafeString:
    return mark_safe(draw_board(position, names, marks or None))


@register.simple_tag
def map_in_words(state: State, names: Sequence[str]) -> SafeString:
    return mark_safe(words.map_in_words(state, names))


@register.simple_tag
def thumbnail(
    position: State | Board, holdings: Mapping[str, Holding] | None = None, label: str = ""
) -> SafeString:
    if isinstance(position, State):
        return mark_safe(draw_thumbnail(position.board, position.islands, label))
    return mark_safe(draw_thumbnail(position, holdings or {}, label))


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str) -> SafeString:
    """The icon of a resource or piece. It is decoration only, so words must stand beside it."""
    if name in RESOURCES:
        return format_html(_STAMP, name)
    art = "army0" if name == "army" else name
    return format_html('<svg class="art" aria-hidden="true"><use href="#art-{}"/></svg>', art)


@register.simple_tag
@cache
def emblem(seat: int) -> SafeString:
    return format_html('<span class="emblem seat-{}"></span>', seat)


@register.simple_tag
@cache_by_language(maxsize=4096)
def cards(hand: Cards) -> SafeString:
    """A price as a row of icons, read aloud as words."""
    counted = sum(hand) > _MOST_ICONS_IN_A_ROW
    icons = "".join(
        f"{count}{icon(resource)}" if counted else icon(resource) * count
        for resource, count in cards_to_json(hand).items()
    )
    return format_html(
        '<span class="price" role="img" aria-label="{}">{}</span>', describe(hand), mark_safe(icons)
    )


register.simple_tag(part)


@register.filter
@cache_by_language(maxsize=8192)
def each_card(hand: Cards, name: str) -> SafeString:
    """Draws the named template once for each resource.

    That part once for each resource. Hands are seldom alike, but their single counts are.
    """
    pairs = zip(RESOURCES, hand, strict=False)
    return mark_safe(
        "".join(part(name, resource=resource, count=count) for resource, count in pairs)
    )


@receiver(file_changed)
def _forget_what_was_drawn(**_: object) -> None:
    """Clears the caches, as `runserver` reloads a changed template without a restart."""
    game_art.cache_clear()
    forget_parts()
    each_card.cache_clear()
