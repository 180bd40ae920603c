"""The form in which staff edit the papers."""

from django import forms
from django.db import transaction

from accounts.models import User
from domination_site.papers.logo import MOST_MEGABYTES, Logo, read_logo
from domination_site.papers.models import LONGEST_ANNOUNCEMENT, LONGEST_PAPER, Papers
from games.models import StaffAction
from web.request_limits import MEGABYTE


class _Markdown(forms.CharField):
    def __init__(self, rows: int, most: int, help_text: str) -> None:
        super().__init__(
            required=False,
            max_length=most,
            widget=forms.Textarea({"rows": rows}),
            help_text=help_text,
            show_hidden_initial=True,  # so that an old form doesn't undo someone else's edit
        )

    def to_python(self, value: object) -> str:
        # A browser counts a line break as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PapersForm(forms.Form):
    announcement = _Markdown(
        3,
        LONGEST_ANNOUNCEMENT,
        f"One paragraph of up to {LONGEST_ANNOUNCEMENT} characters, at the top of every page.",
    )
    contact = forms.EmailField(
        required=False,
        max_length=254,
        show_hidden_initial=True,
        label="Contact address",
        help_text="An email address. Anyone can see it.",
    )
    logo = forms.FileField(
        required=False,
        error_messages={"empty": "That file is empty."},
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        help_text=f"A PNG, JPEG or WebP of up to {MOST_MEGABYTES} MB. A square one looks best.",
    )
    remove_logo = forms.BooleanField(required=False, label="Remove the logo")
    terms = _Markdown(8, LONGEST_PAPER, "Sign-up says that by joining, people accept these.")
    imprint = _Markdown(4, LONGEST_PAPER, "Who runs the site, and their postal address.")

    def clean_logo(self) -> Logo | None:
        if not (file := self.cleaned_data["logo"]):
            return None
        if file.size > MOST_MEGABYTES * MEGABYTE:
            raise forms.ValidationError(f"A logo can be at most {MOST_MEGABYTES} MB.", "too_large")
        return read_logo(file)

    @transaction.atomic
    def save(self, staff: User) -> None:
        if not self.changed_data:
            return
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        logo, remove_logo = changes.pop("logo", None), changes.pop("remove_logo", False)
        if logo or remove_logo:
            changes |= (logo or Logo())._asdict()
        Papers.objects.update_or_create(pk=1, defaults=changes)
        detail = ", ".join(str(self[name].label) for name in self.changed_data)
        StaffAction.objects.create(staff=staff, kind=StaffAction.Kind.EDIT_SITE, detail=detail)
