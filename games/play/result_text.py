"""Puts a game's stored result into words, alike for pages and mail."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Cause, Game, Outcome, Player
from games.narration import badge_for
from games.ratings.placing import can_be_forgiven, has_played_half
from games.store.narrators import is_unplayed, narrator_of, winning_side
from games.store.table import Table
from languages.messages import Message, t

ORDINALS = {
    1: Message("1st", context="a place in a game"),
    2: Message("2nd", context="a place in a game"),
    3: Message("3rd", context="a place in a game"),
    4: Message("4th", context="a place in a game"),
}
_WHY_NOT_PLAYED = Message(
    "The game counts as not played, because fewer than two players moved after placing "
    "their castles."
)
_WHY_NO_WINNER: dict[str, Message] = {
    Cause.ABANDONED: Message("The players stopped playing, so the game ended with no winner."),
    Cause.CALLED_OFF: Message("The players agreed to call the game off. It has no winner."),
    Cause.STAFF: Message("The site’s staff ended the game. It has no winner."),
    Cause.TIME_UP: Message("The game wasn’t finished by its last day, so it has no winner."),
}
# Both go by `winning_side`, and by whether the winning seat is the reader's.
_WHO_WON = {
    ("", True): Message("You won"),
    ("", False): Message("{name} won"),
    ("stand-in", True): Message("Your stand-in won"),
    ("stand-in", False): Message("{name}’s stand-in won"),
    # Translators: The seat won, but its player counts as having left the game.
    ("seat", True): Message("Your seat won"),
    # Translators: The seat won, but its player counts as having left the game.
    ("seat", False): Message("{name}’s seat won"),
}
_HOW_WON = {
    ("", True): {
        "elimination": Message("You won as the only player left, in round {round}."),
        "conquest": Message("You won by filling the map with bases, in round {round}."),
        "round_limit": Message("You won at the round limit, in round {round}."),
    },
    ("", False): {
        "elimination": Message("{name} won as the only player left, in round {round}."),
        "conquest": Message("{name} won by filling the map with bases, in round {round}."),
        "round_limit": Message("{name} won at the round limit, in round {round}."),
    },
    ("stand-in", True): {
        "elimination": Message("Your stand-in won as the only player left, in round {round}."),
        "conquest": Message("Your stand-in won by filling the map with bases, in round {round}."),
        "round_limit": Message("Your stand-in won at the round limit, in round {round}."),
    },
    ("stand-in", False): {
        "elimination": Message("{name}’s stand-in won as the only player left, in round {round}."),
        "conquest": Message(
            "{name}’s stand-in won by filling the map with bases, in round {round}."
        ),
        "round_limit": Message("{name}’s stand-in won at the round limit, in round {round}."),
    },
    ("seat", True): {
        "elimination": Message("Your seat won as the only player left, in round {round}."),
        "conquest": Message("Your seat won by filling the map with bases, in round {round}."),
        "round_limit": Message("Your seat won at the round limit, in round {round}."),
    },
    ("seat", False): {
        "elimination": Message("{name}’s seat won as the only player left, in round {round}."),
        "conquest": Message("{name}’s seat won by filling the map with bases, in round {round}."),
        "round_limit": Message("{name}’s seat won at the round limit, in round {round}."),
    },
}


class RatingChange(NamedTuple):
    seat: int
    name: str
    after: int
    change: str


def who_won(winner: Player, name: str, is_reader: bool) -> str:
    """A heading, as in "You won" and "Ada won"."""
    return _WHO_WON[winning_side(winner.outcome, winner.stood_in), is_reader].filled(name=name)


def winners_badge(outcome: str, stood_in: bool) -> str:
    return badge_for(winning_side(outcome, stood_in))


def named_winner(game: Game, players: Sequence[Player]) -> Player | None:
    """The player whose seat is said to have won, if any."""
    return None if game.winner is None or is_unplayed(players) else players[game.winner]


def heading_without_winner(game: Game, players: Sequence[Player], reader: Player | None) -> str:
    if is_unplayed(players):
        return t("Not played")
    if game.cause in _WHY_NO_WINNER:
        return game.how_it_ended
    return t("You lost") if reader and reader.outcome == Outcome.LOST else t("Only bots were left")


def how_it_ended(table: Table, reader: Player | None) -> list[str]:
    game, state = table.game, table.state
    if is_unplayed(table.players):
        return [*([_last_exit(table, reader)] if state.out else []), str(_WHY_NOT_PLAYED)]
    if game.winner is None or state.won_by is None:
        if game.cause == Cause.CALLED_OFF and game.stops_at:  # which its players can't do
            label = game.display_group
            return [t("{tournament} was called off, so the game has no winner.", tournament=label)]
        if no_winner := _WHY_NO_WINNER.get(game.cause):
            return [str(no_winner)]
        lost = [t("You lost.")] if reader and reader.outcome == Outcome.LOST else []
        return [*lost, _last_exit(table, reader), t("Only bots were left, so the game stopped.")]
    winner = table.players[game.winner]
    ways = _HOW_WON[winning_side(winner.outcome, winner.stood_in), winner is reader]
    says = [ways[state.won_by].filled(name=table.names[game.winner], round=game.round)]
    return [*says, _last_exit(table, reader)] if state.won_by == "elimination" else says


def what_it_counts_for(table: Table, reader: Player | None) -> list[str]:
    """Explains the places and the rating, where they aren't obvious."""
    if is_unplayed(table.players):
        return []
    game, says = table.game, []
    if game.winner is not None and table.players[game.winner].outcome == Outcome.LOST:
        says.append(t("No person gets this win."))
    is_ranked = game.cause in _WHY_NO_WINNER and any(player.place for player in table.players)
    if is_ranked:
        says.append(t("Places go by who was ahead after the last full round."))
    if reader and reader.place and (game.seats > 2 or reader.deserted or is_ranked):
        if reader.outcome != Outcome.WON or reader.deserted:
            place = ORDINALS[reader.place]
            # Translators: As in "Your place is 2nd of 4."
            says.append(t("Your place is {place} of {seats}.", place=place, seats=game.seats))
        if reader.deserted:
            says.append(t("You count as having left when the stand-in took your seat."))
    if game.unrated_because:
        says.append(game.get_unrated_because_display())
    for player, name in zip(table.players, table.names, strict=True):
        if player.left_out and game.rated:
            says.append(
                t("Your rating stays the same, because you made no move after placing your castle.")
                if player is reader
                else t(
                    "{name}’s rating stays the same, because they made no move after placing "
                    "their castle.",
                    name=name,
                )
            )
    return says


def place_so_far(players: Sequence[Player], player: Player) -> str:
    """Gives the place of someone who is out of a game that goes on, as in "3rd of 4"."""
    order = player.left_order or 0
    ahead = [each for each in players if each.left_order is None or each.left_order > order]
    place, seats = ORDINALS[1 + len(ahead)], len(players)
    # Whoever was taken over earlier may yet come back, and earn a better place.
    may_drop = any(each.is_in and each not in ahead for each in players)
    if may_drop and can_be_forgiven(player.game):
        # Translators: As in "3rd of 4 for now". It stands alone, or after "Your place is".
        return t("{place} of {seats} for now", place=place, seats=seats)
    # Translators: As in "3rd of 4". It stands alone, or after "Your place is".
    return t("{place} of {seats}", place=place, seats=seats)


def rating_changes(table: Table) -> list[RatingChange]:
    """Lists each player's new rating and its change, in the order of their places."""
    if not (table.game.rated and table.game.is_over):
        return []
    rows = table.game.results.values_list("user", "rating", "rating_change")
    ratings = {user: (rating, change) for user, rating, change in rows}
    changes = []
    for player in sorted(table.players, key=lambda each: each.place or 0):
        rating, change = ratings.get(player.user_id or 0, (None, None))
        if rating is not None and change is not None:
            shown = f"{round(rating) - round(rating - change):+}".replace("-", "−")
            seat = player.seat_number
            changes.append(RatingChange(seat, table.names[seat], round(rating), shown))
    return changes


def terms_of_return(game: Game, player: Player) -> str:
    """Tells a player whose seat was taken over how they will be placed. Others get ""."""
    if not (player.deserted and player.is_in) or game.is_over:
        return ""
    if not can_be_forgiven(game):
        return t(
            "However the game ends, you count as having left when the stand-in took your seat."
        )
    if has_played_half(player) and not player.stood_in:
        return ""
    return t(
        "For now, you count as having left the game. To change that, play to the end, and play "
        "at least half of your turns yourself. So far you have played {played} of {turns}.",
        played=player.turns_by_hand,
        turns=player.turns_had,
    )


def _last_exit(table: Table, reader: Player | None) -> str:
    return narrator_of(table, reader.user_id if reader else None).exit(table.state.out[-1])
