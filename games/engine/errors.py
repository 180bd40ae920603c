"""How the engine says no: to a move, a malformed value or a bad record."""

from typing import Any

from languages.current import ENGLISH, using
from languages.messages import Message


class Refusal(Exception):
    """Something asked for can't be done. `code` and `values` are for programs.

    `text` is a message with a `{placeholder}` for each value, and is worded when it is read.
    """

    def __init__(self, code: str, text: str | Message, /, **values: Any) -> None:
        super().__init__(code, text)
        self.code = code
        self.reason = text if isinstance(text, Message) else Message(text, **values)

    @property
    def values(self) -> dict[str, Any]:
        return self.reason.values

    @property
    def message(self) -> str:
        return str(self.reason)

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        """For logs and staff."""
        with using(ENGLISH.code):
            return f"{type(self).__name__}({self.code!r}, {self.message!r})"


class Malformed(Refusal):
    """Data that isn't an action, a map or house rules at all, whatever the position."""

    def __init__(self, text: str | Message, /, **values: Any) -> None:
        super().__init__("malformed", text, **values)


class BadRecord(Refusal):
    """A record that can't be read or replayed.

    `action` is the index of the action at fault, or None when the file itself is wrong.
    """

    def __init__(self, text: str | Message, /, action: int | None = None, **values: Any) -> None:
        super().__init__("bad_record", text, **values)
        self.action = action
