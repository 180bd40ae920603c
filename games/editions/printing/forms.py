"""What to print, and on which paper."""

from django import forms
from django.http import QueryDict

from games.editions.printing.tiles import PAPERS
from games.engine.board import Board
from games.engine.setup import SEAT_COUNTS, seat_counts

_PARTS = {
    "map": "The map",
    "prices": "Price cards",
    "rules": "The rules",
    "cards": "Cards",
    "pieces": "Pieces",
}


def _says(message: str) -> dict[str, str]:
    return dict.fromkeys(("required", "invalid_choice"), message)


class PrintForm(forms.Form):
    paper = forms.ChoiceField(
        choices=[(key, paper.name) for key, paper in PAPERS.items()],
        widget=forms.RadioSelect,
        error_messages=_says("Choose A4 or Letter."),
    )
    size = forms.ChoiceField(
        label="Size of the map",
        choices=[("playing", "To play on"), ("sheet", "One sheet")],
        widget=forms.RadioSelect,
        error_messages=_says("Choose one of these sizes."),
    )
    players = forms.TypedChoiceField(
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=_says("Choose one of these numbers of players."),
    )
    parts = forms.MultipleChoiceField(
        choices=_PARTS,
        widget=forms.CheckboxSelectMultiple,
        error_messages=_says("Tick what you want to print."),
    )

    def __init__(self, query: QueryDict, board: Board) -> None:
        counts = seat_counts(board) or SEAT_COUNTS
        usual = {"paper": "a4", "size": "playing", "players": max(counts)}
        # Boxes without ticks aren't sent, so the paper shows that the form was.
        parts = query.getlist("parts", [] if "paper" in query else list(_PARTS))
        super().__init__({**usual, **query.dict(), "parts": parts}, label_suffix="")
        self.fields["players"].choices = [(each, each) for each in counts]  # type: ignore[attr-defined]
