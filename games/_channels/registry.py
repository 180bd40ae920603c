"""Every channel besides mail. Each gets a background job of its own."""

from games._channels.base import Channel
from games._channels.chat.channel import Chat

CHANNELS: list[Channel] = [Chat()]


def by_name() -> dict[str, Channel]:
    return {channel.name: channel for channel in CHANNELS}
