"""What the game page posts to change a plan."""

from django.http import HttpRequest

from accounts.models import User
from games.bots._plans.steps import read_steps
from games.engine.errors import Malformed
from games.engine.json_files import parse_json
from games.forms.table import read_whole
from games.services import _plans
from games.table.focus import NO_FOCUS, Focus
from games.views.table.replies import Done, table_post

_WHOLE_PLAN = Focus(show="plan")


@table_post
def change_plan(request: HttpRequest, user: User, game_id: str) -> Done:
    data = request.POST
    if "add" in data:
        return Done(_plans.add(game_id, user, read_steps(parse_json(str(data["add"])))))
    for name, change in (("remove", _plans.remove), ("put_off", _plans.put_off)):
        if name in data:
            return Done(change(game_id, user, read_whole(data, name), data.get("plan_seen", "")))
    match data.get("plan"):
        case "fill":
            return Done(_plans.fill(game_id, user), _WHOLE_PLAN)
        case "clear":
            return Done(_plans.clear(game_id, user), _WHOLE_PLAN)
        case "bank" | "no_bank" as choice:
            return Done(_plans.allow_bank(game_id, user, choice == "bank"))
        case "play_now":
            table = _plans.play_now(game_id, user, read_whole(data, "version"))
            stopped = table.mover is table.player_of(user.pk)  # the page then says why
            return Done(table, NO_FOCUS, "" if stopped else "Your plan has played this turn.")
    raise Malformed("Say what to change in your plan.")
