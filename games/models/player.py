"""A seat in a game: who has it, their hand, their clock and their orders."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy

from games.engine.cards import Cards
from games.engine.terms import bot_name
from games.models.game import Cause, Game, Outcome


class EndOrder(models.TextChoices):
    IDLE = "idle", "When I can afford nothing and have no attack"
    SAVING = "saving", "Until I hold these cards"


class OrdersStop(models.TextChoices):
    THREAT = "threat", gettext_lazy("An opponent could take one of your islands in one turn.")
    # Translators: "They" are the standing orders.
    STREAK = "streak", gettext_lazy("They have played five turns in a row.")
    CHANGED = (
        "changed",
        # Translators: "them" are the standing orders.
        gettext_lazy("You changed them during this turn, so they go on with your next."),
    )


class Player(models.Model):
    """A person's or a bot's part in one game. It outlives a deleted account, which is blanked."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="players", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
    )
    bot = models.CharField(max_length=16, blank=True, help_text="Its level")
    seat = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Drawn at the start")

    wood = models.PositiveIntegerField(default=0)
    brick = models.PositiveIntegerField(default=0)
    wheat = models.PositiveIntegerField(default=0)
    wool = models.PositiveIntegerField(default=0)
    ore = models.PositiveIntegerField(default=0)
    out_order = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="0 for the first seat to go out; empty while in"
    )

    stood_in = models.BooleanField(default=False, help_text="A stand-in has taken the seat over")
    leaving = models.BooleanField(default=False, help_text="To be resigned once setup is over")
    withdrew = models.BooleanField(default=False, help_text="`leaving`, but the account is open")
    left_order = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Like `out_order`, but a takeover counts as leaving"
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="1 is best")
    out_because = models.CharField(max_length=16, choices=Cause, blank=True)
    deserted = models.BooleanField(default=False, help_text="Placed as having left at a takeover")
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    left_out = models.BooleanField(default=False, help_text="Of the rating, for want of a move")
    has_acted = models.BooleanField(default=False, help_text="Made a move that counts as play")
    turns_had = models.PositiveIntegerField(default=0, help_text="Kept from rating rules 2")
    turns_by_hand = models.PositiveIntegerField(default=0, help_text="Of `turns_had`")

    reserve = models.DurationField(default=timedelta(0))
    misses_in_a_row = models.PositiveSmallIntegerField(default=0)
    missed_turns = models.PositiveIntegerField(default=0)
    turns_played = models.PositiveIntegerField(default=0, help_text="Ended by the person")
    time_played = models.DurationField(default=timedelta(0), help_text="On the clock, in those")
    moves_this_turn = models.PositiveIntegerField(default=0)
    last_move_seq = models.PositiveIntegerField(default=0, help_text="By hand, on their own turn")
    story_seq = models.PositiveIntegerField(default=0, help_text="The same, as their turn began")

    order_roll = models.BooleanField(default=False)
    order_wild = models.CharField(max_length=8, blank=True)
    order_end = models.CharField(max_length=8, choices=EndOrder, blank=True)
    order_goal = models.JSONField(default=dict, blank=True, help_text="The cards being saved for")
    order_streak = models.PositiveSmallIntegerField(default=0)
    orders_stopped = models.CharField(max_length=8, choices=OrdersStop, blank=True)

    plan = models.JSONField(default=list, blank=True, help_text="Purchases lined up, in order")
    plan_uses_bank = models.BooleanField(default=True)
    plan_stop = models.JSONField(
        default=dict, blank=True, help_text="Why the plan handed this turn back"
    )

    wants_pause = models.BooleanField(default=False)
    wants_call_off = models.BooleanField(default=False)
    offers_to_concede = models.BooleanField(default=False, help_text="A bot with no hope left")
    concession_answers = models.JSONField(
        default=dict, blank=True, help_text="By a bot's seat: whether this person accepts"
    )
    nudged_in = models.PositiveIntegerField(
        null=True, blank=True, help_text="The `turn_seq` at which they last nudged someone"
    )
    muted = models.BooleanField(default=False)
    unread_messages = models.PositiveIntegerField(default=0)
    unread_private = models.PositiveIntegerField(default=0)
    private_revision = models.PositiveIntegerField(
        default=0, help_text="Rises with any change to their private messages"
    )
    predecessors = models.JSONField(
        default=list, blank=True, help_text="Who had the seat before: [last `seq`, user id] each"
    )
    chat_after = models.PositiveBigIntegerField(
        default=0, help_text="The last message from before they took the seat over"
    )
    seat_notices = models.JSONField(
        default=list, blank=True, help_text="The latest news for them that isn't in the log"
    )
    notes = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "id"], name="player_by_user"),
            # With `place=None`, finding a user's live games skips all that they have finished.
            models.Index(fields=["user"], condition=Q(place=None), name="player_unplaced"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_user"),
            models.CheckConstraint(name="player_seat", condition=Q(seat__lte=3)),
            models.CheckConstraint(
                name="player_is_user_or_bot",
                condition=Q(user__isnull=False, bot="") | (Q(user__isnull=True) & ~Q(bot="")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.display_name if self.user else bot_name(self.bot)

    @property
    def keeper_id(self) -> int | None:
        """The id of whoever answers for the seat: its user, or a companion's owner."""
        return self.user.keeper_id if self.user else None

    @property
    def is_companion(self) -> bool:
        return bool(self.user and self.user.owner_id)

    @property
    def seat_number(self) -> int:
        """`seat`, in a game that has started."""
        assert self.seat is not None
        return self.seat

    @property
    def hand(self) -> Cards:
        return (self.wood, self.brick, self.wheat, self.wool, self.ore)

    @hand.setter
    def hand(self, cards: Cards) -> None:
        self.wood, self.brick, self.wheat, self.wool, self.ore = cards

    @property
    def is_in(self) -> bool:
        return self.out_order is None

    @property
    def is_person_playing(self) -> bool:
        return self.is_in and not self.bot and not self.stood_in

    @property
    def why_leaving(self) -> Cause:
        return Cause.WITHDRAWAL if self.withdrew else Cause.ACCOUNT_CLOSED

    @property
    def unread_chat(self) -> int:
        return self.unread_messages + self.unread_private

    @property
    def has_orders(self) -> bool:
        return bool(self.order_roll or self.order_wild or self.order_end)
