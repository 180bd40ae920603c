"""Offers, and the form that makes one, as one player sees them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games.engine.cards import NO_CARDS, RESOURCES, Cards, describe, describe_shortfall
from games.engine.terms import term
from games.models import Offer, Player
from games.models.talk import MAX_OFFER_NOTE_LENGTH
from games.play.chat import Remark, remarks_for
from games.store.private_messages import addressees, notes_on
from games.store.table import Table
from games.store.table_queries import takers
from games.table.one_device import KeptSeat, kept_seats
from languages.messages import Message, t

_MOST_LISTED = 20  # cards of one resource in the form's lists
_PICKER_LABELS = {"give": Message("You give {resource}"), "get": Message("You get {resource}")}


class Proposal(NamedTuple):
    pk: int
    seat: int
    text: str
    is_own: bool
    can_accept: bool
    note: Remark | None
    takers_here: Sequence[KeptSeat] = ()  # on the maker's own device


def proposals(table: Table, player: Player, offers: Sequence[Offer]) -> list[Proposal]:
    found = []
    notes = notes_on(offers, player)
    for offer in offers:
        note = remarks_for(table, player, [notes[offer.pk]])[0] if offer.pk in notes else None
        if offer.seat == player.seat:
            text = _own_offer(table, offer)
            here = [each for each in kept_seats(table, player) if each.seat in takers(table, offer)]
            found.append(Proposal(offer.pk, offer.seat, text, True, False, note, here))
        elif offer.awaits(player.seat):
            text = _offer_to(player, table, offer)
            able = player.seat in takers(table, offer)
            found.append(Proposal(offer.pk, offer.seat, text, False, able, note))
    return found


def _own_offer(table: Table, offer: Offer) -> str:
    cards = {"cards": describe(offer.give_cards), "wanted": describe(offer.get_cards)}
    if offer.to_seat is None:
        # Translators: {cards} and {wanted} are both as in "2 wood and 1 ore".
        return t("You offer {cards} to everyone for {wanted}.", **cards)
    return t("You offer {cards} to {name} for {wanted}.", name=table.names[offer.to_seat], **cards)


def _offer_to(player: Player, table: Table, offer: Offer) -> str:
    name, give, get = table.names[offer.seat], describe(offer.give_cards), describe(offer.get_cards)
    # Translators: {cards} and {wanted} are as in "2 wood and 1 ore". "Your" may be left out.
    said = [t("{name} offers {cards} for your {wanted}.", name=name, cards=give, wanted=get)]
    if lack := describe_shortfall(table.state.hands[offer.seat], offer.give_cards):
        # Translators: {shortfall} is as in "no wool and only 1 ore".
        said.append(t("{name} has {shortfall}.", name=name, shortfall=lack))
    elif lack := describe_shortfall(player.hand, offer.get_cards):
        # Translators: {shortfall} is as in "no wool and only 1 ore".
        said.append(t("You have {shortfall}.", shortfall=lack))
    return " ".join(said)


def asked_here(table: Table, player: Player, offers: Sequence[Offer]) -> list[KeptSeat]:
    """The others on the player's device who could accept an offer that this page can't answer."""
    if not (others := [each for each in kept_seats(table, player) if each.seat != player.seat]):
        return []
    able = {seat for each in offers if each.seat != player.seat for seat in takers(table, each)}
    return [each for each in others if each.seat in able]


def offer_form(
    table: Table, player: Player, answered: Offer | None, draft: Mapping[str, str]
) -> dict[str, Any]:
    """A counter-offer starts from the terms that it answers, turned round.

    The form can always hold what was chosen in it, whatever has left the game since. So an offer
    goes out as it was made, or is refused.
    """
    state, names = table.state, table.names
    seats = [answered.seat] if answered else [s for s in range(len(names)) if s != player.seat]
    theirs = tuple(map(max, NO_CARDS, *(state.hands[seat] for seat in seats)))
    give, get = (answered.get_cards, answered.give_cards) if answered else (NO_CARDS, NO_CARDS)
    return {
        "answered": answered,
        "is_still_open": answered is not None and answered.awaits(player.seat),
        "partners": [(str(s), names[s], state.hands[s], s in state.out) for s in seats],
        "to": draft.get("to", ""),
        "takes_note": any(each.seat in seats for each in addressees(table, player)),
        "note": draft.get("note", ""),
        "longest_note": MAX_OFFER_NOTE_LENGTH,
        "sides": [
            (t("You give"), _pickers("give", player.hand, give, draft)),
            (t("You get"), _pickers("get", theirs, get, draft)),
        ],
    }


def _pickers(
    side: str, most: Cards, chosen: Cards, draft: Mapping[str, str]
) -> list[tuple[str, str, str, list[str], str]]:
    pickers: list[tuple[str, str, str, list[str], str]] = []
    for resource, limit, start in zip(RESOURCES, most, chosen, strict=True):
        name = f"{side}_{resource}"
        counts = [str(count) for count in range(min(limit, _MOST_LISTED) + 1)]
        count = draft.get(name, str(start))
        if count not in counts:
            counts.append(count)
        label = _PICKER_LABELS[side].filled(resource=term(resource))
        pickers.append((resource, name, label, counts, count))
    return pickers
