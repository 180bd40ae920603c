"""What to print, and on which paper."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from games.editions.printing.tiles import PAPERS
from games.engine.board import Board
from games.engine.setup import SEAT_COUNTS, seat_counts
from languages.messages import Message

_PARTS = {
    "map": Message("The map"),
    "prices": Message("Price cards"),
    "rules": Message("The rules"),
    "cards": Message("Cards"),
    "pieces": Message("Pieces"),
}


def _says(message: Any) -> dict[str, Any]:
    return dict.fromkeys(("required", "invalid_choice"), message)


class PrintForm(forms.Form):
    paper = forms.ChoiceField(
        label=gettext_lazy("Paper"),
        choices=[(key, paper.name) for key, paper in PAPERS.items()],
        widget=forms.RadioSelect,
        error_messages=_says(gettext_lazy("Choose A4 or Letter.")),
    )
    size = forms.ChoiceField(
        label=gettext_lazy("Size of the map"),
        choices={
            "playing": Message("To play on", context="size of a printed map"),
            "sheet": Message("One sheet", context="size of a printed map"),
        },
        widget=forms.RadioSelect,
        error_messages=_says(gettext_lazy("Choose one of these sizes.")),
    )
    players = forms.TypedChoiceField(
        label=gettext_lazy("Players"),
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=_says(gettext_lazy("Choose one of these numbers of players.")),
    )
    parts = forms.MultipleChoiceField(
        # Translators: Which parts of the game to print.
        label=gettext_lazy("Parts"),
        choices=_PARTS,
        widget=forms.CheckboxSelectMultiple,
        error_messages=_says(gettext_lazy("Tick what you want to print.")),
    )

    def __init__(self, query: QueryDict, board: Board) -> None:
        counts = seat_counts(board) or SEAT_COUNTS
        usual = {"paper": "a4", "size": "playing", "players": max(counts)}
        # Boxes without ticks aren't sent, so the paper shows that the form was.
        parts = query.getlist("parts", [] if "paper" in query else list(_PARTS))
        super().__init__({**usual, **query.dict(), "parts": parts}, label_suffix="")
        self.fields["players"].choices = [(each, each) for each in counts]  # type: ignore[attr-defined]
