"""Has the form for a tournament or a league."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy

from clubs.models.tournament import LONGEST_WAIT, MAX_NAME_LENGTH, MAX_POOL_SIZE, USUAL_WAIT
from clubs.tournaments.dates import stage_length
from games.engine.rules import PACES
from games.lobby.forms import NewGameForm
from games.lobby.map_choice_form import MapChoiceForm
from games.maps import suggested_map
from games.models.setup import Setup
from languages.messages import Message, t

_OF_A_GAME: Mapping[str, forms.Field] = NewGameForm.base_fields
_USUAL_HOUR = 18


class Dates(NamedTuple):
    length: timedelta  # of the pools
    pools_end_at: datetime
    ends_at: datetime


def _usual_start() -> datetime:
    day = timezone.localtime() + USUAL_WAIT
    return day.replace(hour=_USUAL_HOUR, minute=0, second=0, microsecond=0)


class DatesForm(MapChoiceForm):
    """The choices that decide when it ends."""

    kind = forms.ChoiceField(
        label=gettext_lazy("Format"),
        choices={
            "pools": gettext_lazy("Groups (pools) that play all their games at once"),
            "final": gettext_lazy("Pools, then a final for their winners"),
            "league": gettext_lazy("A league with divisions and seasons"),
        },
        initial="pools",
        widget=forms.RadioSelect,
    )
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Players in each game"),
        choices=[(seats, str(seats)) for seats in MAX_POOL_SIZE],
        coerce=int,
        initial=min(MAX_POOL_SIZE),
        widget=forms.RadioSelect,
    )
    map = forms.ChoiceField(
        label=gettext_lazy("Map or edition"),
        required=False,
        error_messages={
            "invalid_choice": gettext_lazy("That map is no longer there. Choose another.")
        },
    )
    rolls = forms.TypedChoiceField(
        label=gettext_lazy("Pace"),
        choices={
            rolls: Message("{pace}: {count} roll", "{pace}: {count} rolls", pace=pace, count=rolls)
            for rolls, pace in PACES.items()
        },
        coerce=int,
        initial=max(PACES),
    )
    turn_minutes = _OF_A_GAME["turn_minutes"]
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Start time"),
        initial=_usual_start,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [(key, choice.name) for key, choice in self.maps.items()]
        self.fields["map"].choices = [("", t("The suggested map")), *names]  # type: ignore[attr-defined]
        self.fields["turn_minutes"].initial = 24 * 60
        self.fields["starts_at"].help_text = t(
            "This is in your time zone, {zone}. Players can enter until then.",
            zone=timezone.get_current_timezone_name(),
        )

    def clean_starts_at(self) -> datetime:
        start: datetime = self.cleaned_data["starts_at"]
        if not timezone.now() < start <= timezone.now() + LONGEST_WAIT:
            raise forms.ValidationError(
                t(
                    "Choose a time in the next {count} day.",
                    "Choose a time in the next {count} days.",
                    count=LONGEST_WAIT.days,
                )
            )
        return start.astimezone(UTC)  # so that a change of the clocks moves no later date

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("map") and "seats" in data:
            choice = self.maps[data["map"]]
            if data["seats"] not in choice.suits:
                self.add_error(
                    "map",
                    t(
                        "{map} isn’t for {count} player.",
                        "{map} isn’t for {count} players.",
                        map=choice.name,
                        count=data["seats"],
                    ),
                )

    @property
    def setup(self) -> Setup:
        data = self.cleaned_data
        board = self.maps[data["map"] or suggested_map(data["seats"])].board
        return Setup(
            seats=data["seats"],
            board=board,
            rules=self.rules,
            turn_time=timedelta(minutes=data["turn_minutes"]),
        )

    @property
    def dates(self) -> Dates | None:
        if not self.is_valid():
            return None
        setup, data = self.setup, self.cleaned_data
        length = stage_length(
            setup.board, setup.seats, data["rolls"], setup.turn_time, data["round_limit"]
        )
        start, stages = data["starts_at"], 2 if data["kind"] == "final" else 1
        return Dates(length, start + length, start + stages * length)


class TournamentForm(DatesForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH)
    pool_size = forms.IntegerField(
        label=gettext_lazy("Most players in a pool or division"),
        required=False,
        min_value=min(MAX_POOL_SIZE),
        max_value=max(MAX_POOL_SIZE.values()),
        help_text=gettext_lazy(
            "If you leave it empty, we choose a size where everyone meets equally often."
        ),
    )

    @property
    def forecast(self) -> DatesForm:
        """Returns a DatesForm of the values as they stand, with or without a name."""
        typed = {name: self[name].value() for name in DatesForm.base_fields}
        return DatesForm(typed, maps=self.maps)
