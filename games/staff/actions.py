"""What staff can do. Each action and its entry in the staff log are one transaction."""

import logging
import secrets
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import names, sign_up
from accounts.credentials import end_credentials
from accounts.locks import lock_accounts
from accounts.mail.account_mail import queue_account_mail
from accounts.mail.queue import settle
from accounts.models import QueuedMail, SendStatus, User
from games.editions.blanking import without_names
from games.engine.errors import Refusal
from games.lobby.leaving import leave_all_games
from games.models import Cause, Edition, Game, Report, StaffAction
from games.models import Message as TableMessage
from games.models.extensions import account_suspended
from games.models.moderation import MAX_REASON_LENGTH
from games.models.talk import AnyMessage
from games.notices.general import announce
from games.play import chat, endings
from games.play.clocks import deadlines
from games.play.seat_notices import tell, tell_table
from games.staff import repair
from games.store.boards import save_map_copy
from games.store.locking import locked, refresh_pages
from games.store.refusals import clean_text
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from languages.messages import Message

logger = logging.getLogger(__name__)

_Kind = StaffAction.Kind


def extend_deadline(staff: User, game_id: str, seen: str, hours: int, reason: str) -> None:
    """Gives the turn under way more time.

    `seen` is `clock_mark` as the page showed it, so that a double click extends once.
    """
    with locked(game_id) as table:
        game = table.game
        if table.mover is None:
            raise Refusal("no_deadline", "This game has no turn under way.")
        if seen != clock_mark(game):
            raise Refusal("stale", "The clock has changed since you saw it. Nothing was done.")
        game.clock_spent -= timedelta(hours=hours)
        deadlines.set_deadline(game, table.mover)
        _log(staff, _Kind.EXTEND_DEADLINE, reason, game=game, detail=f"By {hours} h")
        tell_table(table, SeatNoticeKind.DEADLINE_EXTENDED, by=None)


def clock_mark(game: Game) -> str:
    return f"{game.turn_seq}/{game.clock_spent.total_seconds()}"


def rebuild_game(staff: User, game_id: str, reason: str) -> None:
    def note(game: Game) -> None:
        game.sweep_error = ""
        _log(staff, _Kind.REBUILD_GAME, reason, game=game)

    try:
        repair.rebuild(game_id, note)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        logger.exception("game=%s: couldn't be rebuilt", game_id)
        raise Refusal(
            "damaged_log", "The log itself is damaged: {error}", error=repr(error)
        ) from error


@transaction.atomic
def abandon_game(staff: User, game_id: str, reason: str) -> None:
    """Ends a game with no winner. It never reads the position, so it can end a damaged game."""
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
    if game.is_over:
        raise Refusal("game_over", "The game is over already.")
    endings.abandon_unread(game, Cause.STAFF)
    _log(staff, _Kind.ABANDON_GAME, reason, game=game)


def remove_title(staff: User, game_id: str, reason: str) -> None:
    with locked(game_id) as table:
        if not table.game.title:
            raise Refusal("no_title", "This game has no title.")
        _log(staff, _Kind.REMOVE_TITLE, reason, game=table.game, detail=table.game.title)
        table.game.title = ""
        if table.game.proposed_settings:
            table.game.proposed_settings["setup"]["title"] = ""
        if creator := table.player_of(table.game.creator_id):
            tell(table, [creator], SeatNotice(SeatNoticeKind.TITLE_REMOVED))


def remove_message(staff: User, message: AnyMessage, reason: str) -> None:
    with locked(message.game_id) as table:
        if not chat.remove(table, message):
            raise Refusal("removed", "That message was removed already.")
        author = message.writer
        _log(staff, _Kind.REMOVE_MESSAGE, reason, table.game, author, detail=message.text)
        # A seat notice refreshes every page, which would betray a private message.
        if isinstance(message, TableMessage):
            writers = [each for each in table.players if each.pk == message.author_id]
            tell(table, writers, SeatNotice(SeatNoticeKind.MESSAGE_REMOVED))


@transaction.atomic
def remove_name(staff: User, user: User, reason: str) -> None:
    """Replaces a user's name. They choose another in their settings, and can sign in by address."""
    _check_may_touch(staff, user)
    field = "companion_name" if user.owner_id else "username"
    name = getattr(user, field)
    if (user.is_guest and not user.is_named) or name.startswith(names.REMOVED_PREFIX):
        raise Refusal("no_name", "This account has no name to remove.")
    _log(staff, _Kind.REMOVE_NAME, reason, user=user, detail=name)
    refresh_pages(Game.objects.filter(players__user=user, ended_at=None))
    setattr(user, field, f"{names.REMOVED_PREFIX}{secrets.token_hex(4)}")
    user.save(update_fields=[field])
    _write_to(user, "name_removed")


@transaction.atomic
def rename_edition(staff: User, edition: Edition, reason: str) -> None:
    """Replaces the names of an edition and of its islands, and withdraws its link."""
    _log_and_tell(
        staff,
        _Kind.RENAME_EDITION,
        edition,
        reason,
        Message("Staff removed the names from one of your editions"),
    )
    plain = save_map_copy(without_names(edition.board, f"Edition {edition.pk}"))
    Edition.objects.filter(pk=edition.pk).update(copy=plain, share_key="")


@transaction.atomic
def delete_edition(staff: User, edition: Edition, reason: str) -> None:
    _log_and_tell(
        staff, _Kind.DELETE_EDITION, edition, reason, Message("Staff deleted one of your editions")
    )
    edition.delete()


def _log_and_tell(
    staff: User, kind: StaffAction.Kind, edition: Edition, reason: str, subject: Message
) -> None:
    _log(staff, kind, reason, user=edition.owner, detail=str(edition))
    announce(
        [edition.owner],
        f"{kind}:{edition.pk}:{edition.copy_id[:8]}",
        subject,
        Message("If you think that it is a mistake, ask the people who run the site."),
        reverse("editions"),
    )


def suspend(staff: User, user: User, reason: str) -> None:
    """Suspends an account and takes it out of its games.

    It may be repeated, to finish after a failure midway.
    """
    _check_may_touch(staff, user)
    if user == staff:
        raise Refusal("self", "You can't suspend yourself.")
    if user.owner:
        whose = user.owner.display_name
        raise Refusal(
            "no_account", "This player has no account, and plays on {name}’s device.", name=whose
        )
    with transaction.atomic():
        lock_accounts(user)
        active = _account(user).filter(is_active=True)
        if active.exists():
            account_suspended.send(User, user=user)
        if active.update(is_active=False):
            end_credentials(user)
            _log(staff, _Kind.SUSPEND, reason, user=user)
            _write_to(user, "suspended")
    leave_all_games(user)


@transaction.atomic
def reinstate(staff: User, user: User, reason: str) -> None:
    _check_may_touch(staff, user)
    lock_accounts(user)
    if not _account(user).filter(is_active=False).update(is_active=True):
        raise Refusal("not_suspended", "This account isn't suspended.")
    end_credentials(user)  # The suspension may be older than the rule that it ends them.
    _log(staff, _Kind.REINSTATE, reason, user=user)
    _write_to(user, "reinstated")


@transaction.atomic
def close_report(staff: User, report: Report, reason: str) -> None:
    if not Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now()):
        raise Refusal("closed", "That report was closed already.")
    _log(staff, _Kind.CLOSE_REPORT, reason, report.game, report.reported, detail=report.reason)


@transaction.atomic
def drop_mail(staff: User, mail: QueuedMail) -> None:
    _log(staff, _Kind.DROP_MAIL, "", detail=f"{type(mail).__name__} {mail.pk}: {mail.last_error}")
    settle(mail, SendStatus.FAILED)


def make_sign_up_link(staff: User) -> str:
    _log(staff, _Kind.SIGN_UP_LINK, "")
    return sign_up.new_link()


def _account(user: User) -> QuerySet[User]:
    return User.objects.filter(pk=user.pk, deleted_at=None)


def _write_to(user: User, kind: str) -> None:
    # An address that was never confirmed may be a stranger's.
    if EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists():
        queue_account_mail(kind, user.email, {})


def _check_may_touch(staff: User, user: User) -> None:
    if user.deleted_at:
        raise Refusal("deleted", "This account was deleted.")
    if (user.is_staff or user.is_superuser) and not staff.is_superuser:
        raise Refusal("staff", "Only a superuser can do that to a member of staff.")


def _log(
    staff: User,
    kind: StaffAction.Kind,
    reason: str,
    game: Game | None = None,
    user: User | None = None,
    detail: str = "",
) -> None:
    reason = clean_text(reason, "A reason", MAX_REASON_LENGTH)
    entry = StaffAction.objects.create(
        staff=staff, kind=kind, game=game, user=user, detail=detail, reason=reason
    )
    logger.info("staff=%s do=%s game=%s user=%s", staff.pk, kind, entry.game_id, entry.user_id)
