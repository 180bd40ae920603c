"""The full season is SEASON_GAMES=200; the suite plays a short one. `-s` shows the figures."""

import logging
import os

from games.models import Action, Delivery, Game, Notice, Target
from games.play import result_text
from games.staff import repair
from games.store.table import load_table
from tests.season.season import Season
from tests.support.flaky import FlakyServices

GAMES = int(os.environ.get("SEASON_GAMES", "6"))


def test_no_game_is_stuck_and_everyone_awaited_is_told(db, settings, time_machine, caplog):
    caplog.set_level(logging.ERROR, "games")
    with FlakyServices() as services:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", services.smtp.port
        settings.WEBHOOK_ALLOW = [("127.0.0.1", it.port) for it in (services.push, services.chat)]
        season = Season(GAMES, services, time_machine)
        targets = Target.objects.count()
        season.run()
    print(season.report())
    assert all(services.failures.values())
    assert set(season.messages) == {"push", "chat", "table"}
    assert set(season.turn_mails) >= {"mail only", "after push or chat"}
    assert Target.objects.filter(switched_off_at=None).count() == targets
    assert not Delivery.objects.filter(outcome__in=["failed", "refused"]).exists()
    for game in Game.objects.filter(pk__in=season.last_table_post).exclude(ended_at=None):
        result = result_text.how_it_ended(load_table(game.pk), None)[0]
        assert result in season.last_table_post[game.pk]
    assert season.mails["missed"]
    assert season.calls
    planned = Action.objects.filter(actor="plan", request__do="build")
    paces = planned.values_list("game__house_rules", flat=True)
    assert {rules.get("rolls", 1) for rules in paces} == {1, 3}
    assert not Notice.objects.filter(outcome__in=["failed", "refused"]).exists()
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    for game in Game.objects.all():
        assert repair.differences(game.pk) == []
