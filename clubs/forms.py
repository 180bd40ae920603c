"""Has the forms for a club, a table in it, and its buttons."""

from html import escape
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy

from accounts.models import User
from clubs.models.club import MAX_ABOUT_LENGTH, MAX_NAME_LENGTH
from games.lobby.forms import NewGameForm
from languages.messages import t


class ClubForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the club"), max_length=MAX_NAME_LENGTH)
    # The service checks its length: a browser counts a line's end once, but sends two characters.
    about = forms.CharField(
        # Translators: "it" is a club.
        label=gettext_lazy("A few words about it"),
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": MAX_ABOUT_LENGTH}),
    )
    access = forms.ChoiceField(
        # Translators: "it" is a club.
        label=gettext_lazy("Who can find it"),
        choices={
            "private": gettext_lazy("Only people who have its link"),
            "listed": gettext_lazy("Anyone. They can see its members and results, and join."),
        },
        initial="private",
        widget=forms.RadioSelect,
    )

    @property
    def chosen(self) -> tuple[str, str, bool]:
        data = self.cleaned_data
        return data["name"], data["about"], data["access"] == "listed"


class _MemberBoxes(forms.CheckboxSelectMultiple):
    """Writes its checkboxes itself, since Django's templates take 100 ms for a full club."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        ticked = set(self.format_value(value))
        boxes = (
            f'<label><input type="checkbox" name="{name}" value="{pk:d}"'
            f"{' checked' * (str(pk) in ticked)}> {escape(str(words))}</label>"
            for pk, words in self.choices
        )
        return mark_safe(f"<div>{''.join(boxes)}</div>")


class TableForm(NewGameForm):
    """A game's form, less bots and access. With `members`, the players can be picked."""

    def __init__(self, *args: Any, members: QuerySet[User] | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in self.other_seats():
            seat.field.disabled = True
        del self.fields["access"]
        if members is not None:
            # Not a model's field, which would pass a number of any size on to the database.
            self.fields["players"] = forms.TypedMultipleChoiceField(
                choices=list(members.values_list("pk", "username")),
                coerce=int,
                label=t("Who plays"),
                required=False,
                widget=_MemberBoxes,
                help_text=t(
                    "We invite each player that you tick. Any member can take a seat that is "
                    "left. Untick yourself if you don’t want to play."
                ),
                error_messages={
                    "invalid_choice": t("One of those players is no longer in the club.")
                },
            )

    def clean_players(self) -> list[User]:
        ticked = self.cleaned_data["players"]
        users = User.objects.in_bulk(ticked)
        return [users[pk] for pk in ticked]

    def clean(self) -> None:
        self.cleaned_data["access"] = "invitation"
        super().clean()


class ActionForm(forms.Form):
    """What the buttons beside a member or a map send."""

    do = forms.CharField()
    target = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    reason = forms.CharField(required=False)
