"""What is stored about a long log, so that no page has to read all of it."""

from django.db import models

from games.models.game import Game
from games.models.uploads import UploadedRecord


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
