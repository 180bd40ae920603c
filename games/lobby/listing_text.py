"""Words a game's row in a list: who plays, how it stands, and what is new."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.text_direction import isolated
from games.drawing.tags import emblem
from games.lobby.lists import Listing
from games.models import Outcome, Player, Status
from games.play.result_text import heading_without_winner, named_winner, who_won
from games.play.seat_notice_text import for_pages
from games.store.seat_notices import SeatNoticeKind
from languages.messages import Message, t
from languages.times import duration, when

_PROPOSALS = {
    "settings": Message("New settings are proposed"),
    "pause": Message("A pause is proposed"),
    # Translators: Calling the game off.
    "call_off": Message("Stopping is proposed"),
    "handover": Message("A new player is proposed"),
}


_PACES = {2: Message("Brisk pace"), 3: Message("Swift pace")}


class Row(NamedTuple):
    heading: SafeString
    status: str
    tone: str  # the status's class
    details: list[str]
    badges: list[tuple[str, str]]  # words and class


def row_of(listing: Listing, reader_id: int | None) -> Row:
    return Row(_heading(listing, reader_id), *_status(listing), _details(listing), _badges(listing))


def _heading(listing: Listing, reader_id: int | None) -> SafeString:
    """Names the players and those for whom seats are held, but not a reader who plays alone."""
    game = listing.game
    is_shared = game.started_at and len(listing.kept) > 1
    others = [player for player in listing.players if is_shared or player is not listing.me]
    names = [_name(player) if game.started_at else _joined(player, others) for player in others]
    names += [
        # Translators: In brackets after a player's name.
        _with_note(user.display_name, t("invited"))
        for user in listing.held_for
        if user.pk != reader_id
    ]
    if names:
        return format_html_join(", ", "<span>{}</span>", zip(names))
    if game.creator_id == reader_id:
        # Translators: For so many players.
        return escape(t("Your game for {count}", "Your game for {count}", count=game.seats))
    # Translators: For so many players.
    return escape(t("A game for {count}", "A game for {count}", count=game.seats))


def _joined(player: Player, others: list[Player]) -> str:
    if not player.is_companion:
        return player.name
    if keeper := next((each for each in others if each.user_id == player.keeper_id), None):
        # Translators: After a player's name: where they play.
        return _with_note(player.name, t("on {keeper}’s device", keeper=keeper.name))
    # Translators: After a player's name: where they play.
    return _with_note(player.name, t("on your device"))


def _name(player: Player) -> str:
    name = format_html("{} {}", emblem(player.seat), player.name)
    if not player.game.is_over and not player.is_in:
        # Translators: In brackets after the name of a player who is out of the game.
        return _with_note(name, t("out"))
    if not player.game.is_over and player.stood_in:
        # Translators: In brackets after the name of a player for whom a stand-in plays.
        return _with_note(name, t("stand-in"))
    return name


def _with_note(name: str, note: str) -> SafeString:
    return format_html("{} <small>({})</small>", name, note)


def _status(listing: Listing) -> tuple[str, str]:
    game, me, mover = listing.game, listing.me, listing.mover
    if game.status == Status.OPEN:
        return _seats(listing), ""
    if mover is None:
        if (winner := named_winner(game, listing.players)) is None:
            return heading_without_winner(game, listing.players, me), ""
        tone = "won" if me and me.outcome == Outcome.WON else ""
        return who_won(winner, winner.name, winner is me), tone
    if place := listing.my_place:
        # Translators: {place} is as in "3rd of 4" or "3rd of 4 for now".
        return t("You are placed {place}", place=place), ""
    if game.paused_until:
        return t("Paused until {day}", day=when(game.paused_until, "day")), ""
    if listing.is_my_move:
        return _time_left(listing, mover)
    if mover is me:
        return t("Your turn is being played for you"), ""
    return t("{name} to move", name=mover.name), ""


def _time_left(listing: Listing, mover: Player) -> tuple[str, str]:
    game, me, name, now = listing.game, listing.me, mover.name, timezone.now()
    if game.deadline is None or all(each.bot for each in listing.players if each is not me):
        return t("Your turn") if mover is me else t("{name}’s turn", name=name), "due"
    if game.reserve_from and game.reserve_from > now:
        left = duration(game.reserve_from - now)
        if mover is me:
            return t("You have {duration} left", duration=left), "due"
        return t("{name} has {duration} left", name=name, duration=left), "due"
    left = duration(game.deadline - now)
    if mover is me:
        return t("You have {duration} of extra time left", duration=left), "urgent"
    return t("{name} has {duration} of extra time left", name=name, duration=left), "urgent"


def _seats(listing: Listing) -> str:
    if listing.inviter:
        return t("{name} invites you", name=listing.inviter.display_name)
    if listing.free_seats:
        return t("{count} free seat", "{count} free seats", count=listing.free_seats)
    return t("Waiting for those who were invited")


def _details(listing: Listing) -> list[str]:
    game = listing.game
    facts = [listing.name] if game.title or listing.needs_name else []
    if listing.mover:
        facts.append(t("Round {round}", round=game.round) if game.round else t("Placing castles"))
    elif not game.started_at:
        facts += [
            t("{duration} a turn", duration=duration(game.turn_time)),
            isolated(listing.board.translated_name),
        ]
        facts += [t("Rated")] * game.rated + [t("House rules")] * game.has_house_rules
        facts += [t("Players may share a device")] * game.allows_companions
    if game.rolls > 1 and not game.is_over:
        facts.append(str(_PACES[game.rolls]))
    # A vacation has its badge, once it matters.
    news = for_pages(game, listing.players, listing.me, but=SeatNoticeKind.VACATION)
    return [line for line in (" · ".join(facts), *news[-1:]) if line]


def _badges(listing: Listing) -> list[tuple[str, str]]:
    me, badges = listing.me, []
    if listing.offers:
        offers = t("{count} trade offer", "{count} trade offers", count=listing.offers)
        badges.append((offers, "warning"))
    if listing.unread:
        unread = t("{count} new message", "{count} new messages", count=listing.unread)
        badges.append((unread, "success"))
    badges += [
        (str(_PROPOSALS[what]), "warning" * is_asked) for what, is_asked in listing.proposals
    ]
    if listing.vacation:
        day = when(listing.vacation.ends, "short_day")
        badges.append((t("Vacation until {day}", day=day), ""))
    if me and listing.mover and me.stood_in and me.is_in:
        badges.append((t("A stand-in has your seat"), "error"))
    return badges
