"""Has the form of the settings page."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.alert_presets import PRESETS, gets_mail, preset_of
from accounts.forms import clean_name
from accounts.models import MAX_SLEEP_HOURS, MailChoice, MailTopic, User
from accounts.time_zones import ZoneSelect, zone_choices
from languages.current import cache_by_language
from languages.formats import capitalised, listed
from languages.messages import Message, t
from languages.times import when

_DELAYS = [0, 1, 2, 5, 10, 15, 30, 60]
_OWN = "own"  # choices that match no preset
_BY_MAIL = {
    MailChoice.AT_ONCE: [Message("email", context="a way to be told")],
    MailChoice.DIGEST: [Message("daily email", context="a way to be told")],
    MailChoice.NEVER: [],
}
_BY_OTHER_WAY = {
    "push": Message("device", context="a way to be told"),
    "chat": Message("chat app", context="a way to be told"),
}


@cache_by_language(maxsize=64)
def _times_of_day() -> list[tuple[int, str]]:
    return [(hour, when(datetime(2000, 1, 1, hour, tzinfo=UTC), "time", UTC)) for hour in range(24)]


@cache_by_language(maxsize=64)
def _lengths_of_sleep() -> list[tuple[int, str]]:
    return [
        (hours, t("{count} hour", "{count} hours", count=hours))
        for hours in range(MAX_SLEEP_HOURS + 1)
    ]


@cache_by_language(maxsize=64)
def _delays() -> list[tuple[int, str]]:
    return [
        (wait, t("{count} minute", "{count} minutes", count=wait) if wait else t("Don’t wait"))
        for wait in _DELAYS
    ]


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    presets = PRESETS

    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"), choices=zone_choices, widget=ZoneSelect
    )
    sleep_from = forms.TypedChoiceField(
        label=gettext_lazy("I sleep from"), coerce=int, choices=_times_of_day
    )
    sleep_hours = forms.TypedChoiceField(coerce=int, choices=_lengths_of_sleep)
    mail_delay_minutes = forms.TypedChoiceField(
        label=gettext_lazy("Wait before emailing me about a turn"),
        help_text=gettext_lazy("If you move in that time, we send no email."),
        coerce=int,
        choices=_delays,
    )
    mail_waits = forms.BooleanField(
        required=False,
        label=gettext_lazy("Try my phone or chat app first"),
        help_text=gettext_lazy(
            "We still email you if that fails, or if a game keeps waiting for you."
        ),
    )
    # Each comes back with what the page showed, and acts only if it was changed there. So an old
    # tab never undoes an unsubscribe link.
    alerts = forms.ChoiceField(
        required=False, choices=[(key, key) for key in (*PRESETS, _OWN)], show_hidden_initial=True
    )
    by_mail = forms.BooleanField(
        required=False, label=gettext_lazy("Send me alerts by email"), show_hidden_initial=True
    )

    class Meta:
        model = User
        fields = [
            "time_zone",
            "sleep_from",
            "sleep_hours",
            "mail_delay_minutes",
            "mail_waits",
            "confirm_end_turn",
            "show_hints",
            "shows_presence",
        ]
        labels = {
            "confirm_end_turn": gettext_lazy("Ask me before I end a turn with a good move left"),
            "show_hints": gettext_lazy("Show hints on what to do"),
            "shows_presence": gettext_lazy("Let my opponents and me see who has the game open"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["sleep_hours"].label = t("For", context="I sleep from 23:00, for 8 hours")
        self.initial["alerts"] = preset_of(self.instance) or _OWN
        self.initial["by_mail"] = gets_mail(self.instance)
        if self.instance.username.startswith(names.REMOVED_PREFIX):
            self.fields["new_name"] = forms.CharField(
                label=t("New name"),
                required=False,
                max_length=names.MAX_LENGTH,
                help_text=t("Staff removed your name. Choose another."),
            )

    def alerts_shown(self) -> str:
        """Gives the preset that the page began with, also when it comes back with an error."""
        return str(self.data.get(self["alerts"].html_initial_name, self.initial["alerts"]))

    def own_choices(self) -> list[tuple[str, str]]:
        """Lists each topic with the ways in which it is sent, unless a preset says as much."""
        if self.initial["alerts"] != _OWN:
            return []
        return [(str(topic.label), capitalised(self._ways(topic))) for topic in MailTopic]

    def _ways(self, topic: MailTopic) -> str:
        user = self.instance
        others = [words for way, words in _BY_OTHER_WAY.items() if user.wants(topic, way)]
        ways = [*_BY_MAIL[user.mail_choice(topic)], *others]
        return listed(ways) if ways else t("nothing", context="a way to be told")

    def clean(self) -> None:
        super().clean()
        is_daily = "alerts" in self.changed_data and self.cleaned_data.get("alerts") == "daily"
        if is_daily and not self.cleaned_data["by_mail"]:
            self.add_error("by_mail", t("Tick this to get one email a day."))

    def clean_new_name(self) -> str:
        name: str = self.cleaned_data["new_name"]
        return clean_name(name, self.instance) if name else name

    def save(self, commit: bool = True) -> User:
        user: User = self.instance
        changed = [*self.Meta.fields, *self._set_alerts(user)]
        if "show_hints" in self.changed_data:  # whoever turns them on again wants them all
            user.hints_seen = {}
            changed.append("hints_seen")
        if name := self.cleaned_data.get("new_name"):
            names.rename(user, name)
        # Only these: saving the whole row could undo a suspension made a moment ago.
        user.save(update_fields=changed)
        return user

    def _set_alerts(self, user: User) -> list[str]:
        """Applies what was changed of the alerts, and names the fields to save."""
        preset, fields = PRESETS.get(self.cleaned_data["alerts"]), []
        if preset and "alerts" in self.changed_data:
            user.quiet_topics = preset.quiet_topics()
            fields.append("quiet_topics")
        if fields or "by_mail" in self.changed_data:
            user.mail_choices = (preset or PRESETS["everything"]).mail_choices()
            if not self.cleaned_data["by_mail"]:
                user.mail_choices = dict.fromkeys(MailTopic.values, MailChoice.NEVER.value)
            fields.append("mail_choices")
        return fields
