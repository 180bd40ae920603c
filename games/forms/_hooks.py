"""The address of a hook to a chat app."""

from django import forms

from games._channels.chat.addresses import APPS


class HookForm(forms.Form):
    url = forms.CharField(
        label="Discord, Slack or ntfy address",
        error_messages={"required": "Paste the address first."},
        widget=forms.TextInput(
            {
                "inputmode": "url",
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )
    kind = forms.ChoiceField(
        label="Which app is it for?", choices=APPS, required=False, widget=forms.RadioSelect
    )
    asks_kind = False
