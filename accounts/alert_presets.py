"""Has the three choices of alerts that the settings offer, and finds the one that a user has."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import MailChoice, MailTopic, User
from languages.messages import Message

OTHER_WAYS = ("push", "chat")


class Preset(NamedTuple):
    name: Message
    about: Message
    topics: Sequence[MailTopic]
    mail: MailChoice  # for those topics

    def mail_choices(self) -> dict[str, str]:
        return {
            topic.value: (self.mail if topic in self.topics else MailChoice.NEVER).value
            for topic in MailTopic
        }

    def quiet_topics(self) -> dict[str, list[str]]:
        quiet = [topic.value for topic in MailTopic if topic not in self.topics]
        return dict.fromkeys(OTHER_WAYS, quiet)


PRESETS = {
    "everything": Preset(
        Message("Everything", context="which alerts"),
        Message("We tell you about turns, trades, invitations and results."),
        list(MailTopic),
        MailChoice.AT_ONCE,
    ),
    "turns": Preset(
        Message("Only my turns and invitations"),
        Message("We also warn you when your time is running out."),
        [MailTopic.TURN, MailTopic.REMINDER, MailTopic.MISSED, MailTopic.INVITATION],
        MailChoice.AT_ONCE,
    ),
    "daily": Preset(
        Message("One email a day"),
        Message("It comes in the morning. What can’t wait comes at once."),
        list(MailTopic),
        MailChoice.DIGEST,
    ),
}


def gets_mail(user: User) -> bool:
    return any(user.mail_choice(topic) != MailChoice.NEVER for topic in MailTopic)


def preset_of(user: User) -> str | None:
    """Gives the preset that has the effect of the user's choices, with or without email."""
    mail = {topic.value: user.mail_choice(topic).value for topic in MailTopic}
    for key, preset in PRESETS.items():
        by_other_ways = all(
            user.wants(topic, way) == (topic in preset.topics)
            for topic in MailTopic
            for way in OTHER_WAYS
        )
        if by_other_ways and (mail == preset.mail_choices() or not gets_mail(user)):
            return key
    return None
