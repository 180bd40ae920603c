"""Has the API's routes for trades between players."""

from django.http import HttpRequest
from ninja import Router, Status

from games.api import schemas
from games.api.acting import AsSeat, reply_as, user_as
from games.api.errors import for_players
from games.api.replies import offer_reply
from games.api.schemas import or_error
from games.engine.cards import read_cards
from games.play import offers
from games.store.access import visible_table
from games.store.locking import seated
from games.store.private_messages import notes_on
from games.store.table_queries import open_offers

router = Router(tags=["Offers"])


@router.get("/games/{game_id}/offers", response=or_error(schemas.OfferPage))
def list_offers(request: HttpRequest, game_id: str, seat: AsSeat = None) -> schemas.OfferPage:
    """The open offers that you made or may answer."""
    user = user_as(request, game_id, seat)
    table = visible_table(game_id, user.pk)
    player = seated(table, user)
    seat, found = player.seat, open_offers(table.game, player)
    theirs = [each for each in found if each.seat == seat or each.awaits(seat)]
    notes = notes_on(theirs, player)
    return schemas.OfferPage(items=[offer_reply(each, seat, notes.get(each.pk)) for each in theirs])


@router.post("/games/{game_id}/offers", response=or_error(schemas.Offer, 201))
def make_offer(
    request: HttpRequest, game_id: str, body: schemas.NewOffer, seat: AsSeat = None
) -> Status[schemas.Offer]:
    """Bots answer at once, so the offer may come back accepted or declined."""
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        give, get = read_cards(body.give, '"give"'), read_cards(body.get, '"get"')
        table, offer = offers.make(
            game_id, user, give, get, body.to, body.counters, body.note or ""
        )
    note = notes_on([offer], table.players[offer.seat]).get(offer.pk)
    return Status(201, offer_reply(offer, offer.seat, note))


@router.post("/games/{game_id}/offers/{offer_id}/accept", response=or_error(schemas.Game))
def accept_offer(
    request: HttpRequest, game_id: str, offer_id: int, seat: AsSeat = None
) -> schemas.Game:
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return reply_as(request, offers.accept(game_id, user, offer_id), seat)


@router.post("/games/{game_id}/offers/{offer_id}/decline", response=or_error(schemas.Game))
def decline_offer(
    request: HttpRequest, game_id: str, offer_id: int, seat: AsSeat = None
) -> schemas.Game:
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return reply_as(request, offers.decline(game_id, user, offer_id), seat)


@router.post("/games/{game_id}/offers/{offer_id}/withdraw", response=or_error(schemas.Game))
def withdraw_offer(
    request: HttpRequest, game_id: str, offer_id: int, seat: AsSeat = None
) -> schemas.Game:
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return reply_as(request, offers.withdraw(game_id, user, offer_id), seat)
