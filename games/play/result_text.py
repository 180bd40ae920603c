"""Puts a game's stored result into words, alike for pages and mail."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.text_direction import isolated
from games.models import Cause, Game, Outcome, Player
from games.narration import WAYS_OF_WINNING, badge_for
from games.ratings.placing import can_be_forgiven, has_played_half
from games.store.narrators import is_unplayed, narrator_of, winning_side
from games.store.table import Table

ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_WHY_NOT_PLAYED = (
    "The game counts as not played, because fewer than two players moved after placing "
    "their castles."
)
_WHY_NO_WINNER: dict[str, str] = {
    Cause.ABANDONED: "The players stopped playing, so the game ended with no winner.",
    Cause.CALLED_OFF: "The players agreed to call the game off. It has no winner.",
    Cause.STAFF: "The site’s staff ended the game. It has no winner.",
    Cause.TIME_UP: "The game wasn’t finished by its last day, so it has no winner.",
}


class RatingChange(NamedTuple):
    seat: int
    name: str
    after: int
    change: str


def winner_name(winner: Player, name: str, is_reader: bool) -> str:
    """Names the winner, as the words that go before "won"."""
    if side := winning_side(winner.outcome, winner.stood_in):
        return f"Your {side}" if is_reader else f"{name}’s {side}"
    return "You" if is_reader else name


def winners_badge(outcome: str, stood_in: bool) -> str:
    return badge_for(winning_side(outcome, stood_in))


def named_winner(game: Game, players: Sequence[Player]) -> Player | None:
    """The player whose seat is said to have won, if any."""
    return None if game.winner is None or is_unplayed(players) else players[game.winner]


def heading_without_winner(game: Game, players: Sequence[Player], reader: Player | None) -> str:
    if is_unplayed(players):
        return "Not played"
    if game.cause in _WHY_NO_WINNER:
        return game.how_it_ended
    return "You lost" if reader and reader.outcome == Outcome.LOST else "Only bots were left"


def how_it_ended(table: Table, reader: Player | None) -> list[str]:
    game, state = table.game, table.state
    if is_unplayed(table.players):
        return [*([_last_exit(table, reader)] if state.out else []), _WHY_NOT_PLAYED]
    if game.winner is None or state.won_by is None:
        if game.cause == Cause.CALLED_OFF and game.stops_at:  # which its players can't do
            return [f"{isolated(game.group_label)} was called off, so the game has no winner."]
        if no_winner := _WHY_NO_WINNER.get(game.cause):
            return [no_winner]
        lost = ["You lost."] if reader and reader.outcome == Outcome.LOST else []
        return [*lost, _last_exit(table, reader), "Only bots were left, so the game stopped."]
    winner = table.players[game.winner]
    who = winner_name(winner, table.names[game.winner], winner is reader)
    says = [f"{who} won {WAYS_OF_WINNING[state.won_by]}, in round {game.round}."]
    return [*says, _last_exit(table, reader)] if state.won_by == "elimination" else says


def what_it_counts_for(table: Table, reader: Player | None) -> list[str]:
    """Explains the places and the rating, where they aren't obvious."""
    if is_unplayed(table.players):
        return []
    game, says = table.game, []
    if game.winner is not None and table.players[game.winner].outcome == Outcome.LOST:
        says.append("No person gets this win.")
    is_ranked = game.cause in _WHY_NO_WINNER and any(player.place for player in table.players)
    if is_ranked:
        says.append("Places go by who was ahead after the last full round.")
    if reader and reader.place and (game.seats > 2 or reader.deserted or is_ranked):
        if reader.outcome != Outcome.WON or reader.deserted:
            says.append(f"Your place is {ORDINALS[reader.place]} of {game.seats}.")
        if reader.deserted:
            says.append("You count as having left when the stand-in took your seat.")
    if game.unrated_because:
        says.append(f"The game is unrated, because {game.get_unrated_because_display()}.")
    for player, name in zip(table.players, table.names, strict=True):
        if player.left_out and game.rated:
            says.append(
                "Your rating stays the same, because you made no move after placing your castle."
                if player is reader
                else (
                    f"{name}’s rating stays the same, because they made no move after placing "
                    "their castle."
                )
            )
    return says


def place_so_far(players: Sequence[Player], player: Player) -> str:
    """Gives the place of someone who is out of a game that goes on, as in "3rd of 4"."""
    order = player.left_order or 0
    ahead = [each for each in players if each.left_order is None or each.left_order > order]
    place = f"{ORDINALS[1 + len(ahead)]} of {len(players)}"
    # Whoever was taken over earlier may yet come back, and earn a better place.
    may_drop = any(each.is_in and each not in ahead for each in players)
    return f"{place} for now" if may_drop and can_be_forgiven(player.game) else place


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
        return "However the game ends, you count as having left when the stand-in took your seat."
    if has_played_half(player) and not player.stood_in:
        return ""
    return (
        "For now, you count as having left the game. To change that, play to the end, and play "
        "at least half of your turns yourself. "
        f"So far you have played {player.turns_by_hand} of {player.turns_had}."
    )


def _last_exit(table: Table, reader: Player | None) -> str:
    return narrator_of(table, reader.user_id if reader else None).exit(table.state.out[-1])
