"""Views for moves, undo, trade offers and plans."""

from django.http import HttpRequest

from accounts.guests import signed_in_user
from accounts.models import User
from games.bots.plans.steps import read_steps
from games.engine.errors import Malformed
from games.engine.fields import parse_json
from games.models import Offer
from games.play import moves, offers
from games.play.autopilot import plans
from games.store.access import visible_table
from games.store.acting import acting_user
from games.table import hint_progress
from games.table.focus import NO_FOCUS, Focus
from games.table.forms import read_side, read_step, read_whole
from games.table.reader import Reader
from games.table.responses import Done, table_post
from games.table.sheets import focus_after
from languages.messages import Message, t
from web.double_submit import safe_to_repeat

_ANSWERS = {"accept": offers.accept, "decline": offers.decline, "withdraw": offers.withdraw}
_SUGGESTIONS = Focus(show="suggestion")
_FATES = {
    Offer.Status.OPEN.value: Message("Your offer was sent."),
    Offer.Status.ACCEPTED.value: Message("Your offer was accepted."),
}


@safe_to_repeat  # by its version
@table_post
def move(request: HttpRequest, user: User, game_id: str) -> Done:
    actions = read_step(request.POST)
    table = moves.move(game_id, user, read_whole(request.POST, "version"), actions, all_dice=True)
    if request.POST.get("stop_asking"):
        hint_progress.stop_confirming(user)
    hint_progress.note_step(user, table, actions, request.POST.get("hint", ""))
    reader = Reader(table, user)
    # Suggestions stay open for the turn, so that each further one is a single tap.
    goes_on = request.POST.get("focus") == _SUGGESTIONS.query and reader.may_ask_advice
    focus = _SUGGESTIONS if goes_on else focus_after(reader, actions[-1])
    return Done(table, focus, is_move=True, reader=reader)


@safe_to_repeat
@table_post
def undo(request: HttpRequest, user: User, game_id: str) -> Done:
    table = moves.undo(game_id, user, read_whole(request.POST, "version"))
    return Done(table, NO_FOCUS, t("Move undone."), is_move=True)


@table_post
def offer(request: HttpRequest, user: User, game_id: str) -> Done:
    data = request.POST
    to_seat, counters = (
        read_whole(data, name, most=most) if data.get(name) else None
        for name, most in (("to", 3), ("counters", 10**10))
    )
    give, get = read_side(data, "give"), read_side(data, "get")
    table, made = offers.make(game_id, user, give, get, to_seat, counters, data.get("note", ""))
    return Done(table, NO_FOCUS, str(_FATES.get(made.status) or t("Your offer was declined.")))


@table_post
def answer_offer(request: HttpRequest, user: User, game_id: str) -> Done:
    for answer, service in _ANSWERS.items():
        if answer in request.POST:
            if "by" in request.GET:  # another player on this device, from the maker's page
                keeper, seat = signed_in_user(request), read_whole(request.GET, "by")
                user = acting_user(visible_table(game_id, keeper.pk), keeper, seat)
            return Done(service(game_id, user, read_whole(request.POST, answer, most=10**10)))
    raise Malformed("Say whether you accept, decline or withdraw the offer.")


_WHOLE_PLAN = Focus(show="plan")


@table_post
def change_plan(request: HttpRequest, user: User, game_id: str) -> Done:
    data = request.POST
    if "add" in data:
        return Done(plans.add(game_id, user, read_steps(parse_json(str(data["add"])))))
    for name, change in (("remove", plans.remove), ("put_off", plans.put_off)):
        if name in data:
            return Done(change(game_id, user, read_whole(data, name), data.get("plan_seen", "")))
    match data.get("plan"):
        case "fill":
            return Done(plans.fill(game_id, user), _WHOLE_PLAN)
        case "clear":
            return Done(plans.clear(game_id, user), _WHOLE_PLAN)
        case "bank" | "no_bank" as choice:
            return Done(plans.allow_bank(game_id, user, choice == "bank"))
        case "play_now":
            table = plans.play_now(game_id, user, read_whole(data, "version"))
            stopped = table.mover is table.player_of(user.pk)  # the page then says why
            return Done(table, NO_FOCUS, "" if stopped else t("Your plan has played this turn."))
    raise Malformed("Say what to change in your plan.")
