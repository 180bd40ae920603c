"""Every channel besides mail. Each gets a background job of its own."""

from games._channels.base import Channel
from games._channels.chat.channel import Chat
from games._channels.push import Push

CHANNELS: list[Channel] = [Push(), Chat()]


def by_name() -> dict[str, Channel]:
    return {channel.name: channel for channel in CHANNELS}
