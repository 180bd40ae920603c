"""How the engine says no: to a move, a malformed value or a bad record."""


class Refusal(Exception):
    """Something asked for can't be done. The message is for a player; `code` is for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Malformed(Refusal):
    """Data that isn't an action, a map or house rules at all, whatever the position."""

    def __init__(self, message: str) -> None:
        super().__init__("malformed", message)


class BadRecord(Refusal):
    """A record that can't be read or replayed.

    `action` is the index of the action at fault, or None when the file itself is wrong.
    """

    def __init__(self, message: str, action: int | None = None) -> None:
        super().__init__("bad_record", message)
        self.action = action
