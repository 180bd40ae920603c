"""Defines a club's signals to its tournaments. Each is sent under the club's lock."""

from django.dispatch import Signal

# With `club` and `user`, who left, was removed or lost their account.
member_left = Signal()
# With `club`.
club_closed = Signal()
