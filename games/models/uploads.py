"""Records that people upload to the replay, and a bot's reviews of records and ended games.

An uploaded record is no game: nothing lists or rates it. A review names seats, never players.
"""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.text_direction import isolated
from games.engine.text import printable_name
from games.models.bot_work import BotWork
from games.models.game import Game, new_link_key

STEPS_A_PART = 100


class UploadedRecord(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_link_key, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="records")
    uploaded_at = models.DateTimeField(default=timezone.now)
    lapses_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty if it is kept for good"
    )
    size = models.PositiveIntegerField(default=0, help_text="In bytes, as stored")
    players = models.JSONField(help_text="Names by seat")
    map = models.JSONField()
    house_rules = models.JSONField()
    rules_version = models.PositiveSmallIntegerField()
    opening = models.TextField(
        blank=True, default="", help_text="Its rules' numbers and first position"
    )
    dice_checked = models.BooleanField(help_text="It had a secret, which gave every die")
    outline = models.JSONField(help_text="games.history.logs.Outline")
    ending = models.JSONField(
        null=True, blank=True, help_text="A RecordEnding. If empty, its actions are read for one"
    )
    is_whole = models.BooleanField(default=True, help_text="Not while its parts come or go")

    def __str__(self) -> str:
        return ", ".join(self.names)

    @property
    def names(self) -> list[str]:
        """`players`, as they may be shown."""
        return [isolated(printable_name(name)) for name in self.players]


class RecordPart(models.Model):
    """A stretch of the record, so that showing one position never reads the whole."""

    record = models.ForeignKey(UploadedRecord, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField(help_text="From 0")
    snapshot = models.JSONField(help_text="All the changes before it")
    actions = models.JSONField(help_text="As in a record")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["record", "number"], name="one_part")]

    def __str__(self) -> str:
        return f"Part {self.number} of {self.record_id}"


class Review(BotWork):
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="+")
    record = models.OneToOneField(
        UploadedRecord, models.CASCADE, null=True, blank=True, related_name="+"
    )
    steps = models.PositiveIntegerField(default=0, help_text="Of the record, judged so far")
    turns = models.JSONField(default=list, blank=True, help_text="What was found in those")
    edition = models.CharField(max_length=16, blank=True, default="", help_text="Of its bot")

    def __str__(self) -> str:
        return f"Review of {self.game_id or self.record_id}"
