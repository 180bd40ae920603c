from typing import Any

from django.db import migrations
from django.db.models import Count

_GAMES = 3
_KNOWN = dict.fromkeys(("opening", "hand", "armies", "attack", "threat", "castle"), 2)


def _spare_old_hands(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Player").objects.filter(game__status="finished")
    counted = seats.exclude(user=None).order_by().values("user").annotate(games=Count("pk"))
    old_hands = counted.filter(games__gte=_GAMES).values("user")
    apps.get_model("accounts", "User").objects.filter(pk__in=old_hands).update(hints_seen=_KNOWN)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_reviews"), ("accounts", "0008_hints_seen")]
    operations = [migrations.RunPython(_spare_old_hands, migrations.RunPython.noop)]
