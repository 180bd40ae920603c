"""An entry in a game's log, which is the truth about that game."""

from django.db import models
from django.utils import timezone

from games.models.game import Actor, Game
from games.models.uploads import UploadedRecord


class Action(models.Model):
    """One entry of a game's log. None is ever changed: an undo is an entry of its own."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField(help_text="From 1")
    round = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    actor = models.CharField(max_length=16, choices=Actor)
    at = models.DateTimeField(default=timezone.now)
    request = models.JSONField(help_text='As in a record, with its dice; or {"do": "undo"}')
    events = models.JSONField(help_text="What came of it: games.engine.events")
    changes = models.JSONField(help_text="The new values of what it touched")
    snapshot = models.JSONField(
        null=True, blank=True, help_text="Now and then, all the changes since the start"
    )
    undoes = models.PositiveIntegerField(null=True, blank=True, help_text="An earlier `seq`")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seq"], name="one_action_a_seq"),
            models.UniqueConstraint(
                fields=["game", "undoes"],
                condition=models.Q(undoes__isnull=False),
                name="undone_once",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq}"


class LogSummary(models.Model):
    """What has been worked out from a long log so far. If deleted, it is worked out again."""

    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="+")
    record = models.OneToOneField(
        UploadedRecord, models.CASCADE, null=True, blank=True, related_name="+"
    )
    index = models.JSONField(null=True, blank=True, help_text="A game's steps, turns and battles")
    story = models.JSONField(null=True, blank=True, help_text="The notes for its story")

    def __str__(self) -> str:
        return f"Summary of {self.game_id or self.record_id}"
