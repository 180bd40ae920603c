"""Checks push and chat by how players' targets have answered, as it has none of its own."""

from domination_site.doctor import Failure, Note
from domination_site.doctor.storage import has_current_tables
from games.notices.channel import Channel
from games.notices.channel import Failure as ChannelFailure
from games.notices.status import status_of


def check_channel(channel: Channel) -> str:
    if not has_current_tables():
        raise Note("Not checked until the database is up to date.")
    try:
        setup = channel.check()
    except ChannelFailure as failure:
        raise Failure(str(failure)) from failure
    status = status_of(channel)
    if status.is_late:
        raise Failure("Nothing is sending it. Start `domination serve`, or the worker and beat.")
    if status.is_down:
        raise Failure(
            f"It fails for one player after another: {status.last_error.rstrip('.')}. "
            "Let this host look up names and connect to port 443."
        )
    return f"{setup} In use: {status.targets}, of which failing: {status.failing}."
