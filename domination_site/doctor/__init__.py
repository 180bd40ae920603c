"""Has the checks that `doctor` makes. Each returns what it found, or raises Failure or Note."""


class Failure(Exception):
    """The site won't work like this. The text names the setting to change."""


class Note(Exception):
    """The site works like this, but the operator may not want it to."""


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
