"""Who is in the audience of a game that has one. The app that arranged the game says."""

from games import _extensions

NOBODY = "nobody"  # an audience that keeps a game to its players, with no link for others


def is_in_audience(user_id: int | None, audience: str) -> bool:
    return user_id is not None and audience in audiences_of(user_id)


def audiences_of(user_id: int) -> set[str]:
    return {key for keys_of in _extensions.audiences for key in keys_of(user_id)}
