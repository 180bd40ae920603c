"""The lobby's forms: a new game, its settings, and finding an opponent."""

from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from games.bots import LEVELS
from games.engine.board_format import board_to_json
from games.engine.errors import Refusal
from games.engine.setup import SEAT_COUNTS, new_game
from games.engine.terms import bot_name
from games.lobby.companions import names_in
from games.lobby.house_rules_form import PACE_CHOICES
from games.lobby.length_estimates import Estimates, estimates
from games.lobby.map_choice_form import MapChoiceForm
from games.lobby.maps import MapChoice, maps_for
from games.maps import suggested_map
from games.models.game import DEFAULT_TURN, MAX_TITLE_LENGTH
from games.models.limits import SHORTEST_TURN_WITH_ABSENCE
from games.models.setup import SPEEDS, Setup
from languages.messages import Message, t
from languages.times import duration

_TURN_MINUTES = (2, 5, 10, 30, *(60 * hours for hours in (1, 4, 12, 24, 48, 72, 120, 168)))
_USUAL_MINUTES = (5, 60, 24 * 60, DEFAULT_TURN // timedelta(minutes=1))
_OTHER_SEATS = range(2, max(SEAT_COUNTS) + 1)
_PRESENT_MAP = "present"


def _clocks() -> dict[int, str]:
    return {minutes: duration(timedelta(minutes=minutes)) for minutes in _TURN_MINUTES}


class NewGameForm(MapChoiceForm):
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Players"),
        choices=[(seats, str(seats)) for seats in SEAT_COUNTS],
        coerce=int,
        initial=min(SEAT_COUNTS),
        widget=forms.RadioSelect,
    )
    turn_minutes = forms.TypedChoiceField(
        label=gettext_lazy("Time per turn"),
        choices=_clocks,
        coerce=int,
        initial=DEFAULT_TURN // timedelta(minutes=1),
    )
    access = forms.ChoiceField(
        label=gettext_lazy("Who can join and watch"),
        choices={"invitation": gettext_lazy("People I invite"), "open": gettext_lazy("Anyone")},
        initial="invitation",
        widget=forms.RadioSelect,
    )
    map = forms.CharField(required=False)
    title = forms.CharField(
        required=False, max_length=MAX_TITLE_LENGTH, label=gettext_lazy("Name of the game")
    )
    allows_absence = forms.BooleanField(
        required=False,
        initial=True,
        label=gettext_lazy("Stop a player’s clock for sleep and vacations"),
        help_text=gettext_lazy("This works only if a turn is 12 hours or longer."),
    )
    stand_ins = forms.BooleanField(
        required=False,
        initial=True,
        label=gettext_lazy("Let a bot play missed turns"),
        help_text=gettext_lazy("This stand-in also takes over if a player stays away."),
    )
    private_messages = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Private messages"),
        choices={
            "on": Message("Allowed", context="private messages"),
            "off": Message("Not allowed", context="private messages"),
        },
        initial="on",
        widget=forms.RadioSelect,
        help_text=gettext_lazy(
            "With three or more people, one player can write to another in secret."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._clocks = _clocks()
        # Translators: Who takes a seat: a person, and not a bot.
        sitters = [("", t("Person")), *((level, bot_name(level)) for level in LEVELS)]
        for seat in _OTHER_SEATS:
            self.fields[f"player_{seat}"] = forms.ChoiceField(
                required=False, choices=sitters, label=t("Player {number}", number=seat)
            )

    def other_seats(self) -> list[forms.BoundField]:
        return [self[f"player_{seat}"] for seat in _OTHER_SEATS]

    def estimates_on(self, choice: MapChoice, seats: int) -> Estimates:
        """Estimates the game's length from the form, however much of it is wrong or missing."""
        bots = sum(bool(self._as_typed(f"player_{seat}")) for seat in range(2, seats + 1))
        turn_time = timedelta(minutes=self._as_typed("turn_minutes"))
        self.is_valid()  # reads the house rules, if they are right
        rules = self.rules if self.is_bound else choice.rules
        rules = rules._replace(round_limit=self._as_typed("round_limit"))
        return estimates(choice.board, seats, bots, turn_time, rules)

    def _as_typed(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return self.fields[name].initial

    def usual_clocks(self) -> list[tuple[int, str]]:
        return [(minutes, self._clocks[minutes]) for minutes in _USUAL_MINUTES]

    def other_clocks(self) -> list[tuple[int, str]]:
        return sorted(each for each in self._clocks.items() if each[0] not in _USUAL_MINUTES)

    def open_folds(self) -> set[str]:
        """Names the folds that hold an error or an unusual choice, so that neither is hidden."""
        folds = {
            "clock": ["allows_absence", "stand_ins"],
            "pace": ["rolls"],
            "name": ["title", "access"],
        }
        opened = {fold for fold, names in folds.items() if any(map(self.is_unusual, names))}
        if self["private_messages"].value() == "off":
            opened.add("name")
        if self.unusual_groups():
            opened.add("rules")
        if self._as_typed("turn_minutes") not in _USUAL_MINUTES:
            opened.add("clock")
        return opened

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        choice = self.maps.get(data["map"] or suggested_map(data["seats"]))
        if choice is None:
            raise forms.ValidationError(t("That map is no longer there. Choose another."))
        levels = (data[f"player_{seat}"] for seat in _OTHER_SEATS if seat <= data["seats"])
        try:
            new_game(choice.board, data["seats"], self.rules)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        self.setup = Setup(
            seats=data["seats"],
            bots=tuple(filter(None, levels)),
            board=choice.board,
            rules=self.rules,
            title=data["title"],
            is_public=data["access"] == "open",
            turn_time=timedelta(minutes=data["turn_minutes"]),
            allows_absence=data["allows_absence"],
            stand_ins=data["stand_ins"],
            private_messages=(data["private_messages"] or self["private_messages"].initial) == "on",
        )


class OwnGameForm(NewGameForm):
    """A new game in which the host has a seat, and so may bring companions."""

    companions = forms.CharField(
        required=False,
        max_length=100,
        label=gettext_lazy("Who else plays on your device?"),
        help_text=gettext_lazy(
            "Each takes one of the seats, and we call you for their turns. Put a comma "
            "between names. The game is not rated."
        ),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    allows_companions = forms.BooleanField(
        required=False, label=gettext_lazy("Let those who join share a device too")
    )

    def open_folds(self) -> set[str]:
        is_shared = self["companions"].value() or self["allows_companions"].value()
        return super().open_folds() | ({"device"} if is_shared else set())

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self.setup = replace(
                self.setup,
                companions=names_in(self.cleaned_data["companions"]),
                allows_companions=self.cleaned_data["allows_companions"],
            )


class FindForm(forms.Form):
    seats = deepcopy(NewGameForm.base_fields["seats"])
    speed = forms.ChoiceField(
        choices={key: speed.name for key, speed in SPEEDS.items()}, initial="days"
    )


class ChallengeForm(forms.Form):
    turn_minutes = deepcopy(NewGameForm.base_fields["turn_minutes"])
    rolls = forms.TypedChoiceField(
        label=gettext_lazy("Pace"),
        choices=PACE_CHOICES,
        coerce=int,
        initial=NewGameForm.base_fields["rolls"].initial,
    )


class SettingsForm(NewGameForm):
    def __init__(self, data: Any, *, host_id: int, setup: Setup) -> None:
        maps = maps_for(host_id)
        present = board_to_json(setup.board)
        alike = [key for key, each in maps.items() if board_to_json(each.board) == present]
        key = min(alike, key=lambda each: maps[each].rules != setup.rules, default=_PRESENT_MAP)
        maps.setdefault(key, MapChoice(key, setup.board))  # removed since, or another host's
        minutes = setup.turn_time // timedelta(minutes=1)
        initial = {
            "seats": setup.seats,
            "turn_minutes": minutes,
            "access": "open" if setup.is_public else "invitation",
            "map": key,
            "title": setup.title,
            # A short clock turns it off by itself, which is no choice to carry over to a long one.
            "allows_absence": setup.allows_absence or setup.turn_time < SHORTEST_TURN_WITH_ABSENCE,
            "stand_ins": setup.stand_ins,
            "private_messages": "on" if setup.private_messages else "off",
        }
        super().__init__(data, maps=maps, rules=setup.rules, initial=initial)
        self._present = setup
        # The API can set any time.
        self._clocks = {
            minutes: t("{count} minute", "{count} minutes", count=minutes)
        } | self._clocks
        self.fields["turn_minutes"].choices = self._clocks  # type: ignore[attr-defined]

    def clean(self) -> None:
        super().clean()
        # The API can set a time that is no whole number of minutes.
        if not self.errors and "turn_minutes" not in self.changed_data:
            self.setup = replace(self.setup, turn_time=self._present.turn_time)
