"""Who is looking at the game page, and what they may do there."""

from functools import cached_property

from accounts.models import User
from games.bots.castles import good_sites
from games.bots.threats import Threat, threats_to
from games.drawing.words import describe_holding
from games.engine.actions import PlaceCastle
from games.lobby.lists import count_awaited
from games.lobby.matching import challengeable
from games.models import Actor
from games.play import legal_moves
from games.store.narrators import narrator_of
from games.store.table import Table
from games.table.advice import left_undone
from games.table.choices import Choices
from games.table.one_device import KeptSeat, kept_seats
from games.table.plans import Planning


class Reader:
    """Someone who looks at a game that has started, and what is open to them.

    `user` is that of the seat that they act for, and `account` is whoever is signed in.
    """

    def __init__(self, table: Table, user: User | None) -> None:
        self.table, self.user = table, user
        self.player = player = table.player_of(user.pk if user else None)
        self.seat = player.seat if player else None
        self.account = (user.owner or user) if user else None
        self.kept = kept_seats(table, player)
        self.names = table.names
        self.narrator = narrator_of(table, user.pk if user else None)
        self.is_playing = bool(player and player.is_in and table.mover)
        played_for = table.game.autopilot in (Actor.CLOCK, Actor.STAND_IN)
        self.is_to_move = self.is_playing and player is table.mover and not played_for
        self.is_spent = bool(player and legal_moves.has_used_all_moves(player))

    @property
    def passes_to(self) -> KeptSeat | None:
        """The other player on this device whose turn it is."""
        mover = self.table.mover
        if mover is None or mover is self.player or self.table.game.autopilot:
            return None
        return next((each for each in self.kept if each.seat == mover.seat), None)

    @property
    def has_all_here(self) -> bool:
        """Whether this is a game without a clock whose players are all on this device."""
        return not self.table.game.has_clock and len(self.kept) == len(self.table.players)

    @cached_property
    def choices(self) -> Choices | None:
        """None unless the reader may build, sail and attack now."""
        state = self.table.state
        if not self.is_to_move or self.is_spent or state.phase not in ("building", "combat"):
            return None
        assert self.seat is not None
        return Choices(state, self.seat)

    @cached_property
    def planning(self) -> Planning | None:
        """None unless the reader may plan."""
        player = self.player
        may_plan = player and self.may_trade and not player.stood_in
        return Planning(self.table, player) if player and may_plan else None

    @cached_property
    def castle_sites(self) -> list[str]:
        if self.table.state.phase != "setup":
            return []
        options = legal_moves.options(self.table, self.player)
        return [action.island for action in options if isinstance(action, PlaceCastle)]

    @cached_property
    def good_sites(self) -> list[str]:
        """For the castle. It is the same advice for everyone, so rated games have it too."""
        return good_sites(self.table.state) if self.castle_sites else []

    @property
    def challengeable(self) -> list[User]:
        return challengeable(self.table.players, self.account)

    @cached_property
    def games_awaiting(self) -> int:
        """Besides this one."""
        return count_awaited(self.user.keeper_id, but_in=self.table.game.pk) if self.user else 0

    @property
    def may_trade(self) -> bool:
        return self.is_playing and self.table.state.phase != "setup"

    @property
    def may_ask_advice(self) -> bool:
        return self.is_to_move and not self.table.game.rated and not self.is_spent

    @cached_property
    def threats(self) -> list[Threat]:
        state = self.table.state
        if self.seat is None or not self.is_playing or state.phase == "setup":
            return []
        return threats_to(state, self.seat)

    def facts_about(self, island: str) -> str:
        """Who holds it with what, and why it has a warning sign on the map."""
        held = self.table.state.islands.get(island)
        holder = None if held is None or held.seat == self.seat else self.names[held.seat]
        threats = [each for each in self.threats if each.target == island]
        danger = self.narrator.threats(threats) if threats else ()
        return " ".join([f"{describe_holding(held, holder)}.", *danger])

    def left_to_do(self) -> list[tuple[str, str]]:
        return self._left_to_do

    @cached_property
    def _left_to_do(self) -> list[tuple[str, str]]:
        if self.choices is None or self.seat is None:
            return []
        return left_undone(self.table.state, self.seat, self.choices)
