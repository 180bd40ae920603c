"""The forms for searching games, playing on and uploading a record."""

from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from accounts.models import User
from games import bots
from games.engine.errors import Malformed
from games.engine.records import MAX_RECORD_BYTES
from games.engine.rules import PACES
from games.history.paging import Cursor
from games.history.search import Search
from games.maps import built_in_maps
from games.models import Cause, Ending, Outcome
from games.ratings.profiles import member_called
from languages.messages import Message, t

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Names that no account can have.
YOU = "you"
_BOTS = {"bot": tuple(bots.LEVELS)} | {f"{level} bot": (level,) for level in bots.LEVELS}

_UPLOADED = "uploaded"
# Translators: the choice that leaves a search open, for a result, a map, a pace and so on.
_ANY = ("", gettext_lazy("Any"))
_NEVER_STARTED = (Ending.CANCELLED, Ending.UNFILLED)


def _map_choices() -> list[tuple[str, object]]:
    built_in = [(board.id, board.translated_name) for board in built_in_maps().values()]
    return [_ANY, *built_in, (_UPLOADED, gettext_lazy("A player’s own map"))]


def _day_field(label: "StrOrPromise") -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(9000, 1, 1))],
    )


class _CursorField(forms.CharField):
    def clean(self, value: Any) -> Cursor | None:
        try:
            return Cursor.read(value) if value else None
        except Malformed as error:
            raise forms.ValidationError(error.message) from None


class SearchForm(forms.Form):
    """The query of /history/ and of the API's history."""

    player = forms.CharField(
        label=gettext_lazy("Player"),
        required=False,
        max_length=150,
        # Translators: “you” must be the word that has the context "typed into the search".
        help_text=gettext_lazy("A name, or “you”"),
    )
    opponent = forms.CharField(
        label=gettext_lazy("Opponent"),
        required=False,
        max_length=150,
        # Translators: “bot” is typed into the search, so leave it in English.
        help_text=gettext_lazy("A name, or “bot”"),
    )
    result = forms.ChoiceField(
        label=gettext_lazy("Result"), required=False, choices=[_ANY, *Outcome.choices]
    )
    ending = forms.ChoiceField(
        label=gettext_lazy("Ending"),
        required=False,
        choices=[_ANY, *(choice for choice in Ending.choices if choice[0] not in _NEVER_STARTED)],
    )
    cause = forms.ChoiceField(
        label=gettext_lazy("How it ended"),
        required=False,
        choices=[_ANY, *(choice for choice in Cause.choices if choice[0] not in _NEVER_STARTED)],
    )
    map = forms.ChoiceField(label=gettext_lazy("Map"), required=False, choices=_map_choices)
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Players"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[_ANY, *((n, n) for n in "234")],
    )
    rolls = forms.TypedChoiceField(
        label=gettext_lazy("Pace"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[_ANY, *((str(rolls), pace) for rolls, pace in PACES.items())],
    )
    since = _day_field(gettext_lazy("From this day"))
    until = _day_field(gettext_lazy("Until this day"))
    before = _CursorField(required=False)
    after = _CursorField(required=False)

    def __init__(self, query: Any, viewer: User | None) -> None:
        super().__init__(query)
        self._viewer = viewer

    @property
    def shown_fields(self) -> list[forms.BoundField]:
        # `cause` tells more, so `ending` is shown only to someone who came by a link with it.
        ending = ["ending"] if self["ending"].value() else []
        names = (
            "player",
            "opponent",
            "result",
            *ending,
            "cause",
            "map",
            "seats",
            "rolls",
            "since",
            "until",
        )
        return [self[name] for name in names]

    def clean_player(self) -> User | None:
        return self._user_called(self.cleaned_data["player"])

    def clean_opponent(self) -> User | tuple[str, ...] | None:
        name = self.cleaned_data["opponent"]
        return _BOTS.get(name.lower()) or self._user_called(name)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if data["opponent"] != self._viewer and (data["opponent"] or data["result"]):
            data["player"] = data["player"] or self._viewer
        if data["result"] and not data["player"]:
            self.add_error("player", t("Name the player whose result you mean."))
        elif data["player"] and data["player"] == data["opponent"]:
            self.add_error("opponent", t("Nobody plays against themselves."))
        if data["since"] and data["until"] and data["since"] > data["until"]:
            self.add_error("until", t("This day comes before the first."))

    def search(self) -> Search:
        data = self.cleaned_data
        opponent = data["opponent"]
        return Search(
            player=data["player"],
            opponent=opponent if isinstance(opponent, User) else None,
            bots=opponent if isinstance(opponent, tuple) else (),
            outcome=data["result"],
            ending=data["ending"],
            cause=data["cause"],
            map_key="" if data["map"] == _UPLOADED else data["map"] or None,
            seats=data["seats"],
            rolls=data["rolls"],
            since=data["since"] and _dawn_of(data["since"]),
            until=data["until"] and _dawn_of(data["until"] + timedelta(days=1)),
        )

    def _user_called(self, name: str) -> User | None:
        if not name:
            return None
        if name.lower() != YOU and (found := member_called(name)):
            return found
        if name.lower() not in (YOU, t("you", context="typed into the search")):
            raise forms.ValidationError(t("There is no player of that name."))
        if not self._viewer:
            raise forms.ValidationError(t("Sign in to see your own games."))
        return self._viewer


def _dawn_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())


class PlayOnForm(forms.Form):
    step = forms.IntegerField(min_value=0)
    seat = forms.IntegerField(min_value=0, max_value=3)
    level = forms.ChoiceField(choices=[(level, level) for level in bots.LEVELS])


class RecordForm(forms.Form):
    record = forms.FileField(
        label=gettext_lazy("Game file"),
        help_text=lazy(str, str)(
            Message("A .json file of up to {megabytes} MB.", megabytes=MAX_RECORD_BYTES // 2**20)
        ),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
