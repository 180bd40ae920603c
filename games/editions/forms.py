"""The form for uploading an edition's file."""

from django import forms
from django.utils.translation import gettext_lazy

from games.engine.board_format import MAX_NAME_LENGTH


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy("Choose a downloaded edition or a CSV spreadsheet, of up to 1 MB."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.json"}),
        error_messages={
            "required": gettext_lazy("Choose a file first."),
            "empty": gettext_lazy("The file is empty."),
        },
    )
    name = forms.CharField(
        required=False, max_length=MAX_NAME_LENGTH, label=gettext_lazy("Name (optional)")
    )
