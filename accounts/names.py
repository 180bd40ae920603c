"""Checks, finds and changes players' names. None may pass for a bot, a guest or the site."""

import re
import unicodedata
from datetime import timedelta
from itertools import groupby

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from precis_i18n import get_profile

from accounts.locks import SiteLock, lock_site
from accounts.models import FormerName, User
from accounts.name_keys import look, spelling
from accounts.rate_limits import Limit
from languages.current import available, using
from languages.messages import Message, t

MAX_LENGTH = 30
REMOVED_PREFIX = "unnamed-"

# RFC 8264: the letters, marks and digits of every script, and nothing invisible but the joiners
# that some scripts spell with. It allows all of ASCII, so _ASCII_FAULT narrows that.
_IDENTIFIER = get_profile("IdentifierClass")
_ASCII_FAULT = re.compile(r"[^\w.\x80-\U0010ffff-]|[.-]$")
_MOST_MARKS_IN_A_ROW = 5
# Digits, and Cyrillic and Greek letters, that read as Latin ones; i and l are one letter here.
_LOOKALIKES = str.maketrans(
    "i013457авекмнорстухѕіαβεηικμνορτυχ", "loleastabekmhopctyxslabehlkmnoptyx"
)
_LEVEL = "(easy|normal|hard|random)"
_MACHINE = "(bot|computer|cpu|standin)"
_RESERVED = re.compile(
    (
        f"{_LEVEL}?{_MACHINE}{_LEVEL}?|{_LEVEL}|guest|visitor|formerplayer|unnamed|deleted"
        "|anonymous|domination|staff|moderator|system|you|nobody|everyone"
    ).translate(_LOOKALIKES)
)

FORMER_NAMES_HELD = timedelta(days=90)
RENAMES = Limit(
    "renames", 3, timedelta(days=30), Message("A name can be changed 3 times in 30 days.")
)
_LONGEST_TYPED = 254

# Sent with `user`, after the transaction, since games are locked before users.
renamed = Signal()


def check_name(name: str) -> None:
    if not 2 <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            t(
                "A name has 2 to {count} character.",
                "A name has 2 to {count} characters.",
                count=MAX_LENGTH,
            )
        )
    if not _is_well_formed(name):
        raise ValidationError(
            t(
                "Use letters and digits, with no spaces. "
                "Join words with a hyphen, dot or underscore."
            )
        )
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in name}
    if len(alphabets & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
        raise ValidationError(t("Use one alphabet for the whole name."))
    if _is_reserved(name):
        raise ValidationError(
            t("That name could be mistaken for a bot, a guest or the site itself.")
        )


def _is_well_formed(name: str) -> bool:
    try:
        _IDENTIFIER.enforce(name)
    except UnicodeError:
        return False
    return name[0].isalnum() and not _ASCII_FAULT.search(name) and not _piles_up_marks(name)


def _is_reserved(name: str) -> bool:
    stem = name.rstrip("0123456789")
    # Unicode's table spells m as rn.
    forms = (name, stem, look(name).replace("rn", "m"), look(stem).replace("rn", "m"))
    readings = set(map(_as_it_reads, forms))
    for code in available():
        with using(code):
            own = t("Guest"), t("Former player"), t("Easy bot"), t("Normal bot"), t("Hard bot")
        if not readings.isdisjoint(map(_as_it_reads, own)):
            return True
    return any(map(_RESERVED.fullmatch, readings))


def _piles_up_marks(name: str) -> bool:
    """Says whether accents are doubled, which can't be seen, or stacked over other lines."""
    letters = unicodedata.normalize("NFD", name)
    for is_mark, run in groupby(letters, lambda each: unicodedata.category(each)[0] == "M"):
        marks = list(run) if is_mark else []
        if len(marks) > _MOST_MARKS_IN_A_ROW or len(set(marks)) < len(marks):
            return True
    return False


def _as_it_reads(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, plain)).translate(_LOOKALIKES)


def all_called(name: str) -> list[User]:
    """Returns the users with this name, the closest spelling first. Only old accounts share one."""
    if not _could_be_stored(name):
        return []
    found = User.objects.filter(_spelt(name), owner=None)
    return sorted(found, key=lambda user: (_distance(user, name), user.pk))


def user_called(name: str) -> User | None:
    """Returns the user with this name, or None if there is none or it fits two equally."""
    found = all_called(name)
    if len(found) > 1 and _distance(found[0], name) == _distance(found[1], name):
        return None
    return found[0] if found else None


def user_known_as(name: str) -> User | None:
    """Works like `user_called`, and also by a name given up lately, which links still use."""
    if not _could_be_stored(name):
        return None
    user = user_called(name)
    if user and user.username == name:
        return user
    formers = _held_names().filter(name_spelling=spelling(name)).select_related("user")
    # Someone who shared a spelling with `user` may have given up this very one.
    former = formers.filter(name=name).first() if user else formers.first()
    return former.user if former else user


def name_contains(words: str) -> Q:
    """Returns a filter for the staff's search, which matches former names too."""
    part = spelling(words) or words
    formerly = _held_names().filter(name_spelling__contains=part).values("user")
    return Q(name_spelling__contains=part) | Q(username__icontains=words) | Q(pk__in=formerly)


def check_free(name: str, *owners: User) -> None:
    """Raises ValidationError if the name is, or looks like, that of anyone but `owners`."""
    alike = Q(name_spelling=spelling(name)) | Q(name_look=look(name))
    theirs = [owner.pk for owner in owners]
    if rivals := User.objects.filter(_spelt(name) | alike).exclude(pk__in=theirs):
        if any(spelling(rival.username) == spelling(name) for rival in rivals):
            raise ValidationError(t("Someone already plays under that name."))
        raise ValidationError(t("That looks too much like another player's name."))
    if _held_names().filter(alike).exclude(user__in=theirs).exists():
        raise ValidationError(t("Someone recently used that name, or one like it."))


def reserve(name: str, owner: User) -> None:
    """Works like `check_free`, with an answer that holds until the transaction ends."""
    lock_site(SiteLock.NAMES)
    check_free(name, owner)


def rename(user: User, name: str) -> None:
    """Gives the user a name that has passed `check_name`.

    May raise ValidationError or RateLimited.
    """
    if _store_name(user, name):
        renamed.send(User, user=user)
    user.refresh_from_db(fields=["username", "name_spelling", "name_look", "name_is_shared"])


@transaction.atomic
def _store_name(user: User, name: str) -> bool:
    lock_site(SiteLock.NAMES)
    stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if stored.username == name or stored.deleted_at:
        return False
    check_free(name, stored)
    if not stored.username.startswith(REMOVED_PREFIX):
        RENAMES.spend(user)
        stored.former_names.create(
            name=stored.username,
            name_spelling=spelling(stored.username),
            name_look=look(stored.username),
            held_until=timezone.now() + FORMER_NAMES_HELD,
        )
    stored.former_names.filter(name_spelling=spelling(name)).delete()
    stored.username, stored.name_is_shared = name, False
    stored.save(update_fields=["username", "name_is_shared"])
    return True


def free_former_names() -> None:
    FormerName.objects.filter(held_until__lte=timezone.now()).delete()


def _spelt(name: str) -> Q:
    keyless = Q(name_spelling="", username__iexact=name)  # Rows that were made in bulk.
    return Q(name_spelling=spelling(name)) | Q(username=name) | keyless


def _held_names() -> QuerySet[FormerName]:
    return FormerName.objects.filter(held_until__gt=timezone.now())


def _could_be_stored(name: str) -> bool:
    return 0 < len(name) <= _LONGEST_TYPED and spelling(name).isprintable()


def _distance(user: User, typed: str) -> tuple[bool, bool]:
    # bytes.lower() folds A to Z alone.
    return user.username != typed, user.username.encode().lower() != typed.encode().lower()
