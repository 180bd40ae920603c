"""The attributes that give a page what follow.js needs."""

from django import template
from django.utils.html import format_html

from games.following.questions import address, game_address
from games.following.watched import KINDS, progress_of
from games.models import Game, Player, Trial

register = template.Library()
_ATTRIBUTES = 'data-changes="{}" data-revision="{}"'


@register.simple_tag
def follow_room(game: Game, player: Player | None) -> str:
    """Only a live game needs to know who is waiting at the page."""
    user_id = player.user_id if player and game.is_live else None
    return format_html(_ATTRIBUTES, game_address(game.pk, user_id), game.revision)


def follow_list(user_id: int) -> str:
    """Call this before reading the games, or a move made in between would never be news."""
    name = str(user_id)
    return format_html(_ATTRIBUTES, address(list=name), KINDS["list"].read([name])[name])


def follow_trials(trials: list[Trial]) -> str:
    """Nothing once they are all over."""
    if not any(trial.due_at for trial in trials):
        return ""
    name = ".".join(str(trial.pk) for trial in trials)
    shown = progress_of((trial.pk, trial.stage, trial.games) for trial in trials)
    return format_html(_ATTRIBUTES, address(trials=name), shown)
