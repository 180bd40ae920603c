"""Has the form of the settings page."""

from typing import Any, NamedTuple

from django import forms

from accounts import names
from accounts.forms import clean_name
from accounts.models import MAX_SLEEP_HOURS, MailChoice, MailTopic, User
from accounts.time_zones import zone_choices
from web.plurals import counted

_DELAYS = [0, 1, 2, 5, 10, 15, 30, 60]
_COLUMNS = ("push", "chat")


class _TopicRow(NamedTuple):
    topic: str
    mail: forms.BoundField
    ticked: list[str]  # columns


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(choices=zone_choices)
    sleep_from = forms.TypedChoiceField(
        label="Asleep from", coerce=int, choices=[(hour, f"{hour:02}:00") for hour in range(24)]
    )
    sleep_hours = forms.TypedChoiceField(
        label="For",
        coerce=int,
        choices=[(hours, counted(hours, "hour")) for hours in range(MAX_SLEEP_HOURS + 1)],
    )
    mail_delay_minutes = forms.TypedChoiceField(
        label="Wait before mailing about a turn",
        help_text="If you move in that time, no mail is sent.",
        coerce=int,
        choices=[(wait, counted(wait, "minute") if wait else "Don't wait") for wait in _DELAYS],
    )
    # Those that the page showed. What it didn't show stays as it is.
    columns = forms.MultipleChoiceField(
        required=False, initial=(), choices=[(name, name) for name in _COLUMNS]
    )
    mail_waits = forms.BooleanField(
        required=False,
        label="Hold mail back if I was told another way",
        help_text="Mail then follows if a turn or a question still waits a while later, if time is "
        "running out, or if nothing else reached you.",
    )

    class Meta:
        model = User
        fields = [
            "time_zone",
            "sleep_from",
            "sleep_hours",
            "mail_delay_minutes",
            "confirm_end_turn",
            "show_hints",
            "shows_presence",
        ]
        labels = {
            "confirm_end_turn": "Ask before I end a turn with a good move unused",
            "show_hints": "Show hints on what to do",
            "shows_presence": "Show the others at my tables when I am there, and see when they are",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for topic in MailTopic:
            self.fields[f"mail_{topic}"] = forms.ChoiceField(
                label=topic.label,
                label_suffix="",
                choices=MailChoice.choices,
                initial=self.instance.mail_choice(topic),
                required=topic != MailTopic.NEWS,  # a page from before this kind has no such field
            )
        self.initial["mail_waits"] = self.instance.mail_waits
        for column in _COLUMNS:
            self.fields[f"{column}_topics"] = forms.MultipleChoiceField(
                required=False,
                choices=MailTopic.choices,
                initial=[each for each in MailTopic.values if self.instance.wants(each, column)],
            )
        if self.instance.username.startswith(names.REMOVED_PREFIX):
            self.fields["new_name"] = forms.CharField(
                required=False,
                max_length=names.MAX_LENGTH,
                help_text="Staff removed your name. Choose another.",
            )

    def mail_fields(self) -> list[forms.BoundField]:
        return [self[f"mail_{topic}"] for topic in MailTopic]

    def topic_rows(self) -> list[_TopicRow]:
        ticks = {column: self._ticked(column) for column in _COLUMNS}
        return [
            _TopicRow(topic, self[f"mail_{topic}"], [way for way in ticks if topic in ticks[way]])
            for topic in MailTopic.values
        ]

    def _ticked(self, column: str) -> list[str]:
        field = self[f"{column}_topics"]
        return list(field.value() if column in (self["columns"].value() or ()) else field.initial)

    def clean_new_name(self) -> str:
        name: str = self.cleaned_data["new_name"]
        return clean_name(name, self.instance) if name else name

    def save(self, commit: bool = True) -> User:
        user: User = self.instance
        chosen = {topic.value: self.cleaned_data[f"mail_{topic}"] for topic in MailTopic}
        user.mail_choices |= {topic: choice for topic, choice in chosen.items() if choice}
        changed = [*self.Meta.fields, "mail_choices", "quiet_topics", "mail_waits"]
        for column in self.cleaned_data["columns"]:
            wanted = self.cleaned_data[f"{column}_topics"]
            user.quiet_topics[column] = [each for each in MailTopic.values if each not in wanted]
            user.mail_waits = self.cleaned_data["mail_waits"]
        if "show_hints" in self.changed_data:  # whoever turns them on again wants them all
            user.hints_seen = {}
            changed.append("hints_seen")
        if name := self.cleaned_data.get("new_name"):
            names.rename(user, name)
        # Only these: saving the whole row could undo a suspension made a moment ago.
        user.save(update_fields=changed)
        return user
