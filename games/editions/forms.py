"""The form for uploading an edition's file."""

from django import forms

from games.engine.board_format import MAX_NAME_LENGTH


class UploadForm(forms.Form):
    file = forms.FileField(
        label="File",
        help_text="Choose a downloaded edition or a CSV spreadsheet, of up to 1 MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.json"}),
        error_messages={"required": "Choose a file first.", "empty": "The file is empty."},
    )
    name = forms.CharField(required=False, max_length=MAX_NAME_LENGTH, label="Name (optional)")
