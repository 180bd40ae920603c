"""A check is a function that returns what it found in order, or raises one of these."""


class Failure(Exception):
    """Its text names the setting to change."""


class Note(Exception):
    """The site works like this, but the operator may not want it to."""


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
