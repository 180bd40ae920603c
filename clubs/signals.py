"""What a club tells its tournaments. Each is sent in the transaction, under the club's lock."""

from django.dispatch import Signal

# With `club` and `user`, who left, was removed or lost their account.
member_left = Signal()
# With `club`.
club_closed = Signal()
