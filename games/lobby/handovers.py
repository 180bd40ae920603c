"""Hands a stand-in's seat to someone new, once every person still playing agrees."""

from django.db.models import Max

from accounts.models import User
from games.engine.errors import Refusal
from games.lobby import companion_handovers, lost_seats, seating
from games.models import Game, LostSeat, Offer, Player, Unrated
from games.models.game import new_link_key
from games.play import turns
from games.play.clocks import deadlines
from games.play.seat_notices import tell, tell_table
from games.store import seats
from games.store.access import is_kept_out, key_matches
from games.store.locking import locked, playing
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.table import Table

# All else on the row is the person's own, and starts afresh.
_OF_THE_SEAT = {"id", "game", "seat", "wood", "brick", "wheat", "wool", "ore", "out_order"}


def agree(game_id: str, user: User, seat: int) -> Table:
    """Records the user's yes to handing a seat over. The first to agree proposes it."""
    with locked(game_id) as table:
        game, voter = table.game, _voter(table, user)
        if game.stops_at or game.audience:
            raise Refusal("fixed_seats", "The seats of this game can't be given to anyone else.")
        if seat not in [each.seat for each in seats.seats_to_hand_over(game, table.players)]:
            raise Refusal("not_stood_in", "No stand-in has that seat.")
        before = seats.handover_under_way(game, table.players)
        if before is None:
            game.handover = {"seat": seat, "agreed": [], "key": new_link_key()}
        elif before.player.seat != seat:
            raise Refusal(
                "other_handover", "Another seat is on offer. You can offer only one at a time."
            )
        elif voter not in before.awaited:
            return table
        game.handover["agreed"] += [each.seat for each in table.kept_by(voter.keeper_id)]
        now = seats.handover_under_way(game, table.players)
        assert now is not None
        if before is None:
            tell(table, [now.player], SeatNotice(SeatNoticeKind.YOUR_SEAT_ON_OFFER, user.pk))
            tell(table, now.awaited, SeatNotice(SeatNoticeKind.HANDOVER_PROPOSED, user.pk))
        elif now.key:
            people = [each for each in table.players if each.is_person_playing]
            tell(table, people, SeatNotice(SeatNoticeKind.HANDOVER_AGREED, user.pk))
    return table


def refuse(game_id: str, user: User) -> Table:
    """Drops the proposal, and with it the link."""
    with locked(game_id) as table:
        voter = _voter(table, user)
        if seats.handover_under_way(table.game, table.players):
            tell_table(table, SeatNoticeKind.HANDOVER_DROPPED, by=voter)
        table.game.handover = {}
    return table


def seat_on_offer(table: Table, key: str) -> Player | None:
    """The seat that a link gives: a stand-in's, or a companion's."""
    handover = seats.handover_under_way(table.game, table.players)
    if handover and key_matches(key, handover.key):
        return handover.player
    return companion_handovers.seat_with_key(table, key)


def take(game_id: str, user: User, key: str) -> Table:
    with locked(game_id) as table:
        game, player = table.game, seat_on_offer(table, key)
        if table.kept_by(user.pk):
            raise Refusal("seated_already", "You have a seat in this game already.")
        if player is None:
            raise Game.DoesNotExist
        if is_kept_out(table, user.pk):
            raise Refusal("blocked", "You can't join this game.")
        seating.check_room_for(user)
        news = SeatNoticeKind.HANDED_OVER if player.stood_in else SeatNoticeKind.OWN_DEVICE
        _change_hands(table, player, user)
        if game.handover.get("seat") == player.seat:
            game.handover = {}
        # A guest who confirms can make a game rated again, which this one must never be.
        if game.rated or game.unrated_because == Unrated.GUEST:
            game.rated, game.unrated_because = False, Unrated.HANDED_OVER
        tell_table(table, news, by=player)
        if player is table.mover:
            game.undoable = []
            deadlines.start(game, player)
            turns.assign_turn(game, player)
    return table


def _voter(table: Table, user: User) -> Player:
    player = next((each for each in table.kept_by(user.pk) if each.is_person_playing), None)
    player = playing(table, player.user if player and player.user else user)
    if player.stood_in:
        raise Refusal("stood_in", "Take your own seat back first.")
    return player


def _change_hands(table: Table, player: Player, user: User) -> None:
    game, former = table.game, player.user
    assert former is not None
    lost_seats.leave_chat_behind(player)
    if not player.is_companion:
        lost_seats.record(table, former, LostSeat.Why.HANDED_OVER)
    game.lost_seats.filter(user=user).delete()
    offers = game.offers.filter(seat=player.seat_number, status=Offer.Status.OPEN)
    offers.update(status=Offer.Status.WITHDRAWN)
    if game.creator_id == former.pk:
        game.creator = user
    predecessors = [*player.predecessors, [game.seq, former.pk]]
    for field in Player._meta.concrete_fields:
        if field.name not in _OF_THE_SEAT:
            setattr(player, field.attname, field.get_default())
    player.user, player.reserve, player.predecessors = user, game.turn_time, predecessors
    player.last_move_seq = player.story_seq = game.seq
    player.chat_after = game.messages.aggregate(last=Max("pk", default=0))["last"]
