"""Words a game's row in a list: who plays, how it stands, and what is new."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.text_direction import isolated
from games.drawing.tags import emblem
from games.lobby.lists import Listing
from games.models import Outcome, Player, Status
from games.play.result_text import heading_without_winner, named_winner, winner_name
from games.play.seat_notice_text import for_pages
from games.store.seat_notices import SeatNoticeKind
from languages.times import duration
from web.plurals import counted

_PROPOSALS = {
    "settings": "New settings are proposed",
    "pause": "A pause is proposed",
    "call_off": "Stopping is proposed",
    "handover": "A new player is proposed",
}


class Row(NamedTuple):
    heading: SafeString
    status: str
    tone: str  # the status's class
    details: list[str]
    badges: list[tuple[str, str]]  # words and class


def row_of(listing: Listing, reader_id: int | None) -> Row:
    return Row(_heading(listing, reader_id), *_status(listing), _details(listing), _badges(listing))


def _heading(listing: Listing, reader_id: int | None) -> SafeString:
    """Names all but the reader, with those for whom seats are held."""
    game = listing.game
    others = [player for player in listing.players if player is not listing.me]
    names = [_name(player) if game.started_at else _joined(player, others) for player in others]
    names += [
        format_html("{} <small>(invited)</small>", user.display_name)
        for user in listing.held_for
        if user.pk != reader_id
    ]
    if names:
        return format_html_join(", ", "<span>{}</span>", zip(names))
    is_mine = game.creator_id == reader_id
    return format_html("Your game for {}" if is_mine else "A game for {}", game.seats)


def _joined(player: Player, others: list[Player]) -> str:
    if not player.is_companion:
        return player.name
    whose = next((f"{each.name}’s" for each in others if each.user_id == player.keeper_id), "your")
    return format_html("{} <small>(on {} device)</small>", player.name, whose)


def _name(player: Player) -> str:
    if not player.game.is_over and not player.is_in:
        return format_html("{} {} <small>(out)</small>", emblem(player.seat), player.name)
    if not player.game.is_over and player.stood_in:
        return format_html("{} {} <small>(stand-in)</small>", emblem(player.seat), player.name)
    return format_html("{} {}", emblem(player.seat), player.name)


def _status(listing: Listing) -> tuple[str, str]:
    game, me, mover = listing.game, listing.me, listing.mover
    if game.status == Status.OPEN:
        return _seats(listing), ""
    if mover is None:
        if (winner := named_winner(game, listing.players)) is None:
            return heading_without_winner(game, listing.players, me), ""
        tone = "won" if me and me.outcome == Outcome.WON else ""
        return f"{winner_name(winner, winner.name, winner is me)} won", tone
    if place := listing.my_place:
        return f"You are placed {place}", ""
    if game.paused_until:
        return f"Paused until {format_date(timezone.localtime(game.paused_until), 'j F')}", ""
    if not listing.is_my_move:
        return "Your turn is being played for you" if mover is me else f"{mover.name} to move", ""
    now = timezone.now()
    if game.deadline is None or all(each.bot for each in listing.players if each is not me):
        return "Your turn" if mover is me else f"{mover.name}’s turn", "due"
    has = "You have" if mover is me else f"{mover.name} has"
    if game.reserve_from and game.reserve_from > now:
        return f"{has} {duration(game.reserve_from - now)} left", "due"
    return f"{has} {duration(game.deadline - now)} of extra time left", "urgent"


def _seats(listing: Listing) -> str:
    if listing.inviter:
        return f"{listing.inviter.display_name} invites you"
    if listing.free_seats:
        return counted(listing.free_seats, "free seat")
    return "Waiting for those who were invited"


def _details(listing: Listing) -> list[str]:
    game = listing.game
    facts = [listing.name] if game.title or listing.needs_name else []
    if listing.mover:
        facts.append(f"Round {game.round}" if game.round else "Placing castles")
    elif not game.started_at:
        facts += [f"{duration(game.turn_time)} a turn", isolated(listing.board.name)]
        facts += ["Rated"] * game.rated + ["House rules"] * game.has_house_rules
        facts += ["Players may share a device"] * game.allows_companions
    if game.rolls > 1 and not game.is_over:
        facts.append(f"{game.pace} pace")
    # A vacation has its badge, once it matters.
    news = for_pages(game, listing.players, listing.me, but=SeatNoticeKind.VACATION)
    return [line for line in (" · ".join(facts), *news[-1:]) if line]


def _badges(listing: Listing) -> list[tuple[str, str]]:
    me, badges = listing.me, []
    if listing.offers:
        badges.append((counted(listing.offers, "trade offer"), "warning"))
    if listing.unread:
        badges.append((counted(listing.unread, "new message"), "success"))
    badges += [(_PROPOSALS[what], "warning" * is_asked) for what, is_asked in listing.proposals]
    if listing.vacation:
        day = format_date(timezone.localtime(listing.vacation.ends), "j M")
        badges.append((f"Vacation until {day}", ""))
    if me and listing.mover and me.stood_in and me.is_in:
        badges.append(("A stand-in has your seat", "error"))
    return badges
