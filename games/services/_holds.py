"""What the seats that are held for invited people mean to someone who sits down."""

from django.utils.timesince import timeuntil

from accounts.models import User
from games.engine.errors import Refusal
from games.selectors._invitations import held_against, meant_for
from games.store.table import Table


def claim_seat(table: Table, user: User, key: str) -> None:
    """Uses up the user's invitations, or refuses if the free seats are all held for others."""
    if until := held_against(table, user.pk, key):
        raise Refusal(
            "seats_held",
            "The free seats are held for people who were invited. "
            f"If they don't come, one opens in {timeuntil(until)}.",
        )
    theirs = meant_for(table.game, user.pk, key)
    theirs.filter(address="").update(held_until=None, declined=False)
    theirs.exclude(address="").delete()
