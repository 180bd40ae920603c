"""Lists every channel besides mail. Each gets a background job of its own."""

from games.notices.channel import Channel
from games.notices.chat.channel import Chat
from games.notices.push.channel import Push

CHANNELS: list[Channel] = [Push(), Chat()]


def by_name() -> dict[str, Channel]:
    return {channel.name: channel for channel in CHANNELS}
