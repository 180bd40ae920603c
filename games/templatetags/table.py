from functools import lru_cache

from django import template
from django.dispatch import receiver
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString, mark_safe

from games.engine.cards import RESOURCES, Cards
from games.table._parts import part

register = template.Library()
register.simple_tag(part)


@register.filter
@lru_cache(maxsize=8192)
def each_card(hand: Cards, name: str) -> SafeString:
    """That part once for each resource. Hands are seldom alike, but their single counts are."""
    pairs = zip(RESOURCES, hand, strict=False)
    return mark_safe(
        "".join(part(name, resource=resource, count=count) for resource, count in pairs)
    )


@receiver(file_changed)
def _forget_what_was_drawn(**_: object) -> None:
    """`runserver` reloads a changed template without a restart."""
    part.cache_clear()
    each_card.cache_clear()
