"""Turning off the game page's hints and questions, from where they appear."""

from accounts.models import User


def hide_hints(user: User) -> None:
    user.show_hints = False
    user.save(update_fields=["show_hints"])


def stop_confirming(user: User) -> None:
    user.confirm_end_turn = False
    user.save(update_fields=["confirm_end_turn"])
