"""The page that starts a game for several people around one device."""

from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import may_play, user_or_new_guest
from accounts.models import User
from accounts.name_keys import spelling
from accounts.names import MAX_LENGTH
from accounts.rate_limits import RateLimited
from games.engine.errors import Refusal
from games.engine.rules import PACES, new_games_rules
from games.engine.setup import SEAT_COUNTS
from games.lobby import seating
from games.lobby.companions import checked_name, seat_companion
from games.maps import built_in_maps, suggested_map
from games.models import Game, Player
from games.models.setup import Setup
from games.store.locking import locked
from languages.messages import Message, t

_NAME_FIELDS = [f"name_{number}" for number in range(1, max(SEAT_COUNTS) + 1)]


class OneDeviceForm(forms.Form):
    rolls = forms.TypedChoiceField(
        label=gettext_lazy("Pace"),
        choices=PACES,
        coerce=int,
        initial=1,
        required=False,
        empty_value=None,
        help_text=gettext_lazy(
            "Brisk has two rolls a turn and Swift has three, so the game is shorter."
        ),
    )
    round_limit = forms.TypedChoiceField(
        # Translators: Of a game, in rounds.
        label=gettext_lazy("Length"),
        choices=[
            ("", gettext_lazy("Until someone wins")),
            *(
                (n, Message("{count} round at most", "{count} rounds at most", count=n))
                for n in (10, 20, 30)
            ),
        ],
        coerce=int,
        required=False,
        empty_value=None,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number, field in enumerate(_NAME_FIELDS, 1):
            is_needed = number <= min(SEAT_COUNTS)
            self.fields[field] = forms.CharField(
                label=t("Player {number}", number=number),
                max_length=MAX_LENGTH,
                required=is_needed,
                widget=forms.TextInput(
                    {"autocomplete": "off", "placeholder": "" if is_needed else t("Optional")}
                ),
            )
        self.names: list[str] = []

    def name_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in _NAME_FIELDS]

    def clean(self) -> None:
        for field in _NAME_FIELDS:
            if typed := self.cleaned_data.get(field):
                try:
                    self.names.append(checked_name(typed, self.names))
                except Refusal as refusal:
                    self.add_error(field, refusal.message)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache  # or Back shows a form whose stamp is spent
def play_here(request: HttpRequest) -> HttpResponse:
    if not may_play(request):
        return redirect_to_login(request.get_full_path())
    names = request.GET.getlist("name") or [_own_name(request.user)]
    form = OneDeviceForm(request.POST or None, initial=dict(zip(_NAME_FIELDS, names, strict=False)))
    if form.is_valid():
        try:
            return redirect("game", _start(user_or_new_guest(request), form).pk)
        except (Refusal, RateLimited) as refusal:
            form.add_error(None, str(refusal))
    return render(request, "games/lobby/play_here.html", {"form": form})


def _own_name(user: object) -> str:
    has_name = isinstance(user, User) and (user.is_named or not user.is_guest)
    return user.username if isinstance(user, User) and has_name else ""


@transaction.atomic
def _start(user: User, form: OneDeviceForm) -> Game:
    """Seats the user only if their own name is among those given."""
    seats = len(form.names)
    chosen = {key: value for key in ("rolls", "round_limit") if (value := form.cleaned_data[key])}
    setup = Setup(
        seats=seats,
        board=built_in_maps()[suggested_map(seats)],
        rules=new_games_rules(chosen),
        is_public=False,
        has_clock=False,
        private_messages=False,
    )
    with locked(seating.new_game_row(user, setup).pk) as table:
        seating.check_room_for(user)
        for name in form.names:
            if spelling(name) == spelling(_own_name(user)):
                table.add_player(Player(user=user))
            else:
                seat_companion(table, user, name)
        seating.start_if_full(table)
    seating.NEW_GAMES.spend(user)
    return table.game
