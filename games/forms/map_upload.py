"""The form for uploading a map."""

from django import forms

from games.engine.board_format import MAX_NAME_LENGTH


class MapUploadForm(forms.Form):
    file = forms.FileField(
        label="Map file",
        help_text="CSV or JSON, up to 1 MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.json"}),
        error_messages={"required": "Choose a file first.", "empty": "The file is empty."},
    )
    name = forms.CharField(required=False, max_length=MAX_NAME_LENGTH, label="Name (optional)")
