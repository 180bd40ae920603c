"""Finds a player's or a table's hook, and says who may change it."""

from accounts.models import User
from games.models import Target
from games.store.table import Table
from languages.messages import t


def own_hook(user: User) -> Target | None:
    return user.targets.filter(channel="chat").first()


def hook_of(table: Table) -> Target | None:
    hook = table.game.targets.select_related("added_by").first()
    return hook if hook and is_in_force(table, hook) else None


def is_in_force(table: Table, hook: Target) -> bool:
    """Says whether the hook's owner still has a seat. If not, it must tell them nothing."""
    player = table.player_of(hook.added_by_id)
    return bool(player and player.user and player.user.is_active)


def why_not_change(table: Table, user: User, hook: Target | None) -> str:
    """Returns why a seated user may not change the hook, or "" if they may."""
    if hook is None and table.game.is_over:
        return t("The game is over.")
    if user.is_guest:
        return t("To change that, you need an account with a confirmed email address.")
    owner = hook.added_by if hook and not hook.switched_off_at else None
    if owner and user.pk not in (owner.pk, table.game.creator_id):
        if owner.pk == table.game.creator_id:
            # Translators: "it" is a table's channel in a chat app.
            return t("Only {name} can change it.", name=owner.display_name)
        # Translators: "it" is a table's channel in a chat app.
        return t("Only {name} and the host can change it.", name=owner.display_name)
    return ""
