"""The forms of the staff pages."""

from django import forms

from games.models.moderation import MAX_REASON_LENGTH


class ActionForm(forms.Form):
    """What any of a staff page's buttons may send along."""

    reason = forms.CharField(max_length=MAX_REASON_LENGTH, required=False)
    hours = forms.IntegerField(min_value=1, max_value=30 * 24, required=False)
    clock = forms.CharField(required=False)
    target = forms.IntegerField(required=False)


class SearchForm(forms.Form):
    q = forms.CharField(
        label="A player's name or address, a game's name or id, or an edition's name",
        max_length=254,
    )
