"""Words a place in a table."""

from languages.messages import Message


def ordinal(place: int) -> Message:
    """As in "3rd". English has the most forms, so it picks the message."""
    if place == 1:
        # Translators: a place in a tournament's table, or in one of its games.
        return Message("1st", context="place in a table")
    match 0 if place % 100 in (11, 12, 13) else place % 10:
        case 1:
            # Translators: as in 21st, never 1st.
            return Message("{place}st", context="place in a table", place=place)
        case 2:
            return Message("{place}nd", context="place in a table", place=place)
        case 3:
            return Message("{place}rd", context="place in a table", place=place)
    return Message("{place}th", context="place in a table", place=place)
