"""Counts things in words."""

_IRREGULAR = {"army": "armies", "city": "cities"}


def plural(thing: str) -> str:
    return _IRREGULAR.get(thing, f"{thing}s")


def counted(count: int, thing: str) -> str:
    """As in "1 hour" and "2 armies"."""
    return f"{count} {thing if count == 1 else plural(thing)}"
