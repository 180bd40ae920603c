"""The full season is SEASON_GAMES=200; the suite plays a short one. `-s` shows the figures."""

import logging
import os
import random

from games.models import Action, Game, Notice
from games.services import repair
from tests.season.season import FlakySmtp, Season

GAMES = int(os.environ.get("SEASON_GAMES", "6"))


def test_no_game_is_stuck_and_everyone_awaited_is_told(db, settings, time_machine, caplog):
    caplog.set_level(logging.ERROR, "games")
    with FlakySmtp(random.Random(1)) as smtp:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
        season = Season(GAMES, smtp, time_machine)
        season.run()
    print(season.report())
    assert smtp.failures
    assert season.mails["missed"]
    assert season.calls
    planned = Action.objects.filter(actor="plan", request__do="build")
    paces = planned.values_list("game__house_rules", flat=True)
    assert {rules.get("rolls", 1) for rules in paces} == {1, 3}
    assert not Notice.objects.filter(outcome__in=["failed", "refused"]).exists()
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    for game in Game.objects.all():
        assert repair.differences(game.pk) == []
