"""Trades between players. An offer never holds up the game, and lapses with its cards."""

from accounts.models import MailTopic, User
from games import bots
from games.engine import turn
from games.engine.actions import Trade
from games.engine.cards import Cards, cards_to_json, covers, describe, describe_shortfall
from games.engine.dice import ScriptedDice
from games.engine.errors import Refusal
from games.engine.trading import check_terms
from games.models import Actor, Offer, Player
from games.models.talk import MAX_OFFER_NOTE_LENGTH
from games.play import chat, moves, private_messages
from games.play.autopilot import auto_turns
from games.play.notify import notify
from games.play.seat_notices import tell, tell_of_acceptance, tell_of_withdrawal
from games.store.locking import locked, playing
from games.store.refusals import clean_text
from games.store.seat_notices import SeatNoticeKind, about_offer
from games.store.table import Table
from games.store.table_queries import may_yet_be_taken, takers
from languages.messages import Message

MAX_OPEN_OFFERS = 20  # in a game, shared evenly among its seats


def make(
    game_id: str,
    user: User,
    give: Cards,
    get: Cards,
    to_seat: int | None = None,
    counters: int | None = None,
    note: str = "",
) -> tuple[Table, Offer]:
    """Offers a trade to `to_seat`, or to all if that is None.

    A counter-offer goes to whoever made the offer that it `counters`. Bots answer at once, so the
    Offer may come back accepted or declined.
    """
    note = clean_text(note, Message("A note"), MAX_OFFER_NOTE_LENGTH)
    with locked(game_id) as table:
        player, game = playing(table, user), table.game
        if counters is not None:
            answered = _offer_for(table, player, counters)
            _turn_down(table, answered, player, Offer.Status.COUNTERED)
            to_seat = answered.seat
        offer = Offer(
            game=game,
            seat=player.seat_number,
            to_seat=to_seat,
            give=cards_to_json(give),
            get=cards_to_json(get),
            counters_id=counters,
        )
        check_terms(give, get)
        _check(table, offer)
        offer.note_number = _write_note(table, player, to_seat, note) if note else None
        offer.save()
        game.open_offers += 1
        table.touch()
        _let_bots_answer(table, offer)
        asked = (table.players[seat] for seat in takers(table, offer))
        users = [each.user for each in asked if each.keeper_id != player.keeper_id]
        notify(game, users, MailTopic.OFFER, occasion=offer.pk)
    return table, offer


def accept(game_id: str, user: User, offer_id: int) -> Table:
    with locked(game_id) as table:
        player = playing(table, user)
        offer = _offer_for(table, player, offer_id)
        _swap(table, offer, player, Actor.PLAYER)
        tell_of_acceptance(table, offer, by=player)
    return table


def decline(game_id: str, user: User, offer_id: int) -> Table:
    with locked(game_id) as table:
        player = playing(table, user)
        offer = _offer_for(table, player, offer_id)
        _turn_down(table, offer, player, Offer.Status.DECLINED)
        tell(
            table,
            [table.players[offer.seat]],
            about_offer(SeatNoticeKind.OFFER_DECLINED, offer, user.pk),
        )
    return table


def withdraw(game_id: str, user: User, offer_id: int) -> Table:
    with locked(game_id) as table:
        player = playing(table, user)
        offer = _open_offer(table, offer_id)
        if offer.seat != player.seat:
            raise Refusal("not_your_offer", "Only the player who made an offer can withdraw it.")
        tell_of_withdrawal(table, offer)
        _update(table, offer, Offer.Status.WITHDRAWN)
    return table


def _write_note(table: Table, maker: Player, to_seat: int | None, note: str) -> int:
    """A note is a message to whoever gets the offer, and is blocked, reported and erased so."""
    private_messages.check_allowed(table, maker)
    if to_seat is None:
        return chat.write(table, maker, note).number
    if table.players[to_seat].bot:
        raise Refusal("no_reader", "A bot can't read a note. Send the offer without it.")
    message = private_messages.write(table, maker, table.players[to_seat], note)
    private_messages.count_again(table, message)
    return message.number


def _check(table: Table, offer: Offer) -> None:
    state, give, get = table.state, offer.give_cards, offer.get_cards
    hand = state.hands[offer.seat]
    if not covers(hand, give):
        # Translators: {lack} is as in "no wool and only 1 ore".
        raise Refusal("cannot_pay", "You have {lack} to give.", lack=describe_shortfall(hand, give))
    able = takers(table, offer) if offer.to_seat is None else [offer.to_seat]
    if not able:
        raise Refusal("no_taker", "No other player has {cards}.", cards=describe(get))
    turn.apply(state, offer.seat, Trade(able[0], give, get), ScriptedDice())  # only to check it
    others = list(table.game.offers.filter(status=Offer.Status.OPEN))
    terms = (offer.seat, offer.to_seat, offer.give, offer.get)
    if any((each.seat, each.to_seat, each.give, each.get) == terms for each in others):
        raise Refusal("offered_already", "You have made that offer already.")
    share = MAX_OPEN_OFFERS // table.game.seats
    if sum(each.seat == offer.seat for each in others) >= share:
        raise Refusal(
            "too_many_offers",
            Message(
                "You can have {count} open offer at most. Withdraw one first.",
                "You can have {count} open offers at most. Withdraw one first.",
                count=share,
            ),
        )


_WHY_CLOSED: dict[str, Message] = {
    Offer.Status.ACCEPTED: Message("That offer was accepted."),
    Offer.Status.DECLINED: Message("That offer was declined."),
    Offer.Status.COUNTERED: Message("That offer was answered with another offer."),
    Offer.Status.WITHDRAWN: Message("That offer was withdrawn."),
    Offer.Status.LAPSED: Message("That offer has ended."),
}


def _open_offer(table: Table, offer_id: int) -> Offer:
    offer = table.game.offers.filter(pk=offer_id).first()
    if offer is None:
        raise Refusal("no_such_offer", "This game has no such offer.")
    if offer.status != Offer.Status.OPEN:
        raise Refusal("offer_closed", _WHY_CLOSED[offer.status])
    return offer


def _offer_for(table: Table, player: Player, offer_id: int) -> Offer:
    offer = _open_offer(table, offer_id)
    if not offer.awaits(player.seat):
        raise Refusal("not_your_offer", "That offer isn't waiting for your answer.")
    return offer


def _let_bots_answer(table: Table, offer: Offer) -> None:
    for seat in takers(table, offer):
        player = table.players[seat]
        if player.is_person_playing or not offer.awaits(seat):
            continue
        level, give, get = auto_turns.level_of(player), offer.get_cards, offer.give_cards
        if bots.accepts_offer(level, table.state, seat, offer.seat, give, get):
            _swap(table, offer, player, Actor.BOT if player.bot else Actor.STAND_IN)
        else:
            _turn_down(table, offer, player, Offer.Status.DECLINED)


def _swap(table: Table, offer: Offer, taker: Player, actor: Actor) -> None:
    moves.perform(table, taker, Trade(offer.seat, offer.get_cards, offer.give_cards), actor)
    _update(table, offer, Offer.Status.ACCEPTED)


def _turn_down(table: Table, offer: Offer, player: Player, status: Offer.Status) -> None:
    offer.declined_by = [*offer.declined_by, player.seat]
    _update(table, offer, Offer.Status.OPEN if may_yet_be_taken(table, offer) else status)


def _update(table: Table, offer: Offer, status: Offer.Status) -> None:
    offer.status = status
    offer.save(update_fields=["status", "declined_by"])
    table.touch()
