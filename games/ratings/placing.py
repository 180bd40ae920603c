"""Decides who won, who is placed where and who is rated. Everything else only reads the outcome."""

from games.engine.victory import ranking
from games.models import Cause, Game, Outcome, Player, Unrated
from games.store.log import position_at
from games.store.table import Table
from games.store.unreadable import unless_damaged


def forgive(game: Game, player: Player) -> None:
    """Places a player who came back after a stand-in as if they had stayed, if they earned it.

    Call it when they finish: as they go out, or at the end if they are still in.
    """
    themselves = not player.stood_in and player.out_because in (
        "",
        Cause.ELIMINATION,
        Cause.RESIGNATION,
    )
    if player.deserted and themselves and can_be_forgiven(game) and has_played_half(player):
        player.deserted, player.left_order = False, None


def decide_win(table: Table) -> None:
    game = table.game
    for player in table.players:
        if player.is_in:
            forgive(game, player)
    _give_places(table)
    for player in table.players:
        # Under the first rules, whoever came back was placed as having left, but could win.
        has_left = player.left_order is not None if can_be_forgiven(game) else player.stood_in
        has_won = player.seat == game.winner and not has_left
        player.outcome = Outcome.WON if has_won else Outcome.LOST
    if game.counts_only_play or (game.rated and game.rating_rules > 1):
        _leave_out_the_absent(table)


def decide_loss(table: Table) -> None:
    """Places the people when none is left playing. The computer's seats get no place."""
    for player in table.players:
        player.outcome = Outcome.UNFINISHED if player.left_order is None else Outcome.LOST
    _give_places(table)
    for player in table.players:
        if player.left_order is None:
            player.place = None
    if table.game.counts_only_play:
        _leave_out_the_absent(table)


def decide_unfinished(table: Table) -> None:
    """Places the seats of a group's game that stopped unfinished.

    Only those who played earn a place. This reads the log, and not the position.
    """
    game = table.game
    staying = [player for player in table.players if player.is_in and not player.leaving]
    played = {player.seat for player in staying if player.has_acted}
    if not played:
        return
    for player in staying:
        forgive(game, player)
    ranked = unless_damaged(game.pk, lambda _: ranking_of_last_round(game))
    _place_by(table, [seat for seat in ranked or [] if seat in played])


def unrate(game: Game, reason: Unrated) -> None:
    """Makes the game unrated. If it is unrated already, the first reason stands."""
    if game.rated:
        game.rated, game.unrated_because = False, reason


def _leave_out_the_absent(table: Table) -> None:
    """Leaves those who never played out of the result.

    It takes two who played to make a result, and a bot always plays.
    """
    played = [player for player in table.players if player.has_acted or player.bot]
    if len(played) < 2:
        unrate(table.game, Unrated.TOO_FEW_MOVED)
        played = []
    for player in table.players:
        player.left_out = player not in played


def _give_places(table: Table) -> None:
    """Places the winner, then those still in, then the rest by how late they left."""
    state = table.state
    by_rank = state.won_by == "round_limit"
    _place_by(table, [seat for seat in ranking(state) if by_rank or seat == state.winner])


def _place_by(table: Table, ranked: list[int]) -> None:
    def standing(player: Player) -> tuple[int, int]:
        if player.left_order is not None:
            return 1, -player.left_order
        seat = player.seat_number
        return 0, ranked.index(seat) if seat in ranked else len(ranked)

    for player in table.players:
        player.place = 1 + sum(standing(other) < standing(player) for other in table.players)


def ranking_of_last_round(game: Game) -> list[int]:
    """Ranks the seats after the last whole round, best first, as a round limit would."""
    earlier = game.actions.filter(round__lt=game.round).order_by("-seq")
    return ranking(position_at(game, earlier.values_list("seq", flat=True).first() or 0))


def can_be_forgiven(game: Game) -> bool:
    """Whether someone whose seat was taken over can still be placed by how they finish."""
    return game.rating_rules > 1


def has_played_half(player: Player) -> bool:
    """Whether the player made at least half of their turns by hand."""
    return 2 * player.turns_by_hand >= player.turns_had
