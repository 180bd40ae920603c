"""A game with its players and position, loaded and saved in a fixed number of queries."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, cast

from django.db import connection, transaction
from django.db.models import JSONField

from accounts.models import User
from games.engine.events import Event
from games.engine.position import changes_between
from games.engine.state import Phase, State, WonBy
from games.models import Action, Actor, Game, Player, Status
from games.store.boards import board_of, rules_of, start_of
from games.store.islands import IslandRows, create_islands, read_islands, write_islands
from games.store.log import SNAPSHOT_EVERY
from games.store.raw_sql import columns, fetch, insert, instance, marks_for, update, width

_UNSEEN_FIELDS = {
    *("due_at", "remind_at", "sweep_error", "unread_messages", "notes"),
    *("unread_private", "private_revision"),
}
_READ_TRIES = 3
_JSON_FIELDS = {
    model: [field.attname for field in model._meta.concrete_fields if isinstance(field, JSONField)]
    for model in (Game, Player)
}


class Table:
    """A loaded game, with its players and its position.

    `players` is in order of seat, or before the start in order of joining. Change `game` and
    `players` freely; `save` finds what differs.
    """

    def __init__(self, game: Game, players: list[Player], islands: IslandRows | None) -> None:
        self.game = game
        self.players = players
        self._islands = islands
        self._state = _state_of(game, players, islands) if islands else None
        self.state_as_loaded = self._state
        self.appended: list[Action] = []  # to the log, since loading
        rows: list[Game | Player] = [game, *players]
        self._saved = {row: _values_of(row) for row in rows}

    @property
    def has_started(self) -> bool:
        return self._state is not None

    @property
    def state(self) -> State:
        assert self._state is not None, "The game hasn't started."
        return self._state

    @property
    def mover(self) -> Player | None:
        game = self.game
        awaited = game.status == Status.RUNNING and game.seat is not None
        return self.players[game.seat or 0] if awaited else None

    @property
    def names(self) -> list[str]:
        """Display names in the order of `players`."""
        return numbered_names([player.name for player in self.players])

    def player_of(self, user_id: int | None) -> Player | None:
        seated = (player for player in self.players if player.user_id == user_id)
        return next(seated, None) if user_id is not None else None

    def kept_by(self, user_id: int | None) -> list[Player]:
        """The seats played on the user's device: their own, and their companions'."""
        return [each for each in self.players if user_id and each.keeper_id == user_id]

    def story_start(self, player: Player) -> int:
        """The `seq` after which "since your last turn" begins."""
        return player.story_seq if player is self.mover else player.last_move_seq

    def add_player(self, player: Player) -> None:
        player.game = self.game
        player.save()
        self.players.append(player)
        self._saved[player] = _values_of(player)
        self.touch()

    def remove_player(self, player: Player) -> None:
        self.players.remove(player)
        del self._saved[player]
        player.delete()
        self.touch()

    def lay_out(self, state: State) -> None:
        """Sets up the rows afresh to hold this position."""
        self._islands = create_islands(self.game, state.board.islands)
        self._show(state)

    def append(
        self,
        seat: int,
        actor: Actor,
        request: dict[str, Any],
        outcome: tuple[State, list[Event]],
        undoes: int | None = None,
    ) -> Action:
        game, (after, events) = self.game, outcome
        game.seq += 1
        entry = Action(
            game=game,
            seq=game.seq,
            round=self.state.round,
            seat=seat,
            actor=actor,
            request=request,
            events=events,
            changes=changes_between(self.state, after),
            undoes=undoes,
        )
        if game.seq % SNAPSHOT_EVERY == 0:
            entry.snapshot = changes_between(start_of(game), after)
        self.appended.append(entry)
        self._show(after)
        return entry

    def touch(self) -> None:
        """Makes open pages refresh. `save` does so itself when the game or a player has changed."""
        self.game.revision = self._saved[self.game]["revision"] + 1

    def save(self) -> None:
        for entry in self.appended:
            if entry.pk is None:
                insert(entry)
        if self._islands:
            self._islands = write_islands(self._islands, self.state)
        rows: list[Game | Player] = [*self.players, self.game]  # last, as its revision may rise
        for row in rows:
            if not (changed := self._changed(row)):
                continue
            if changed.keys() - _UNSEEN_FIELDS:
                self.touch()
                if row is self.game:
                    changed["revision"] = self.game.revision
            update(row, changed)
            self._saved[row].update(_copy_of(changed))

    def _changed(self, row: Game | Player) -> dict[str, Any]:
        now = vars(row)
        return {name: now[name] for name, old in self._saved[row].items() if now[name] != old}

    def _show(self, state: State) -> None:
        self._state, game = state, self.game
        game.phase, game.round, game.seat = state.phase, state.round, state.seat
        game.rolls_left = state.rolls_left
        game.winner, game.ending = state.winner, state.won_by or game.ending
        for seat, player in enumerate(self.players):
            player.hand = state.hands[seat]
            player.out_order = state.out.index(seat) if seat in state.out else None


def numbered_names(names: list[str]) -> list[str]:
    """The names, with a number added where two are alike."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        number = f"({seen[name]})" if name[-1:].isdigit() else seen[name]
        numbered.append(f"{name} {number}" if names.count(name) > 1 else name)
    return numbered


def load_table(game_id: str, *, lock: bool = False) -> Table:
    """The game as it was at one instant. Raises Game.DoesNotExist.

    Without the lock, a change that lands midway makes it read again. If that keeps happening, it
    takes the lock for as long as one read.
    """
    if not (game_id.isascii() and game_id.isalnum()):
        raise Game.DoesNotExist
    if lock:
        return Table(*_read_rows(game_id, lock=True))
    for _ in range(_READ_TRIES):
        if not _is_torn(*(rows := _read_rows(game_id, lock=False))):
            return Table(*rows)
    with transaction.atomic():
        return load_table(game_id, lock=True)


def load_tables(games: Sequence[Game]) -> Callable[[str], Table]:
    """Reads the rest of many games in two queries, and gives a `load_table` for them."""
    players, islands = read_players(games), read_islands(games)
    rows = {game.pk: (game, players[game.pk], islands.get(game.pk)) for game in games}
    return lambda pk: load_table(pk) if _is_torn(*rows[pk]) else Table(*rows[pk])


def _read_rows(game_id: str, lock: bool) -> tuple[Game, list[Player], IslandRows | None]:
    # These three are raw SQL: 0.8 CPU ms against the ORM's 3.4, in every page and 11 ms move.
    game = read_game(game_id, lock)
    return game, read_players([game])[game.pk], read_islands([game]).get(game.pk)


def _is_torn(game: Game, players: list[Player], islands: IslandRows | None) -> bool:
    """Whether the game changed between the first query and the last."""
    if islands is None:
        return any(player.seat is not None for player in players)  # drawn at the start
    return islands.seq != game.seq or islands.revision not in (None, game.revision)


def _values_of(row: Game | Player) -> dict[str, Any]:
    """The row's values. JSON is copied, so that an edit made in place shows as a difference."""
    values = dict(vars(row))
    for name in _JSON_FIELDS[Game if isinstance(row, Game) else Player]:
        if name in values:
            values[name] = _copy_of(values[name])
    return values


def _copy_of(value: Any) -> Any:
    # `copy.deepcopy` takes several times as long, and every move comes here.
    if isinstance(value, dict):
        return {key: _copy_of(each) for key, each in value.items()}
    return [_copy_of(each) for each in value] if isinstance(value, list) else value


def read_game(game_id: str, lock: bool) -> Game:
    statement = f"SELECT {columns(Game)} FROM games_game WHERE id = %s"
    if lock and connection.features.has_select_for_update:  # SQLite locked it all at BEGIN
        # NO KEY: rows that only point at the game, such as its mail, needn't wait for a move.
        statement += " FOR NO KEY UPDATE"
    for stored in fetch(statement, [game_id]):
        return instance(Game, stored)
    raise Game.DoesNotExist


def read_players(games: Sequence[Game]) -> dict[str, list[Player]]:
    statement = f"""
        SELECT {columns(Player)}, {columns(User)}
        FROM games_player LEFT JOIN accounts_user ON accounts_user.id = user_id
        WHERE game_id IN ({marks_for(games)}) ORDER BY seat, games_player.id
    """
    by_id = {game.pk: game for game in games}
    players: dict[str, list[Player]] = {pk: [] for pk in by_id}
    for stored in fetch(statement, list(by_id)):
        player = instance(Player, stored[: width(Player)])
        player.game = by_id[player.game_id]
        player.user = instance(User, stored[width(Player) :]) if player.user_id else None
        players[player.game_id].append(player)
    return players


def _state_of(game: Game, players: list[Player], islands: IslandRows) -> State:
    out = {each.out_order: seat for seat, each in enumerate(players) if each.out_order is not None}
    return State(
        board=board_of(game.map_id),
        rules=rules_of(game),
        hands=tuple(player.hand for player in players),
        islands=islands.holdings,
        phase=cast(Phase, game.phase),
        seat=game.seat,
        round=game.round,
        conquered=islands.conquered,
        out=tuple(out[order] for order in sorted(out)),
        winner=game.winner,
        won_by=cast(WonBy, game.ending) if game.status == Status.FINISHED else None,
        rolls_left=game.rolls_left,
    )
