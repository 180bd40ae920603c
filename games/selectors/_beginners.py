"""To whom the lessons are worth offering."""

from games.models import Player


def has_never_played(user_id: int | None) -> bool:
    return user_id is None or not Player.objects.filter(user=user_id, has_acted=True).exists()
