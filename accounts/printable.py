"""Takes out of other people's text what a header, a chat app or a log can't show."""

from accounts.text_direction import INVISIBLE_HELPERS

_LONGEST_ERROR = 200


def blank_unprintable(text: str) -> str:
    """Puts a space for each unprintable character. Line feeds stay."""
    kept = f"\n{INVISIBLE_HELPERS}"
    return "".join(each if each.isprintable() or each in kept else " " for each in text)


def short_error(said: str) -> str:
    """Cuts a server's error to one line that fits where it is stored."""
    return "".join(filter(str.isprintable, said))[:_LONGEST_ERROR]
