"""Ninety days of play by people who come to the site only when they are called."""

import heapq
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parseaddr

from django.db.models import Min
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from accounts.models import User
from accounts.rate_limits import hashed
from games.bots.plans.following import Stop
from games.engine.errors import Refusal
from games.engine.rules import STANDARD_RULES
from games.maps import built_in_maps, suggested_map
from games.models import Delivery, Digest, EndOrder, Game, Notice
from games.notices.email.sending import send_due
from games.play import moves
from games.play.autopilot import auto_turns, plans, standing_orders
from games.play.autopilot.standing_orders import Orders
from games.play.clocks import timeouts, vacations
from games.store.table import load_table
from tests.season.phones import WAYS_TO_REACH, Phones
from tests.support.channels import deliver_all
from tests.support.games import make_user, site_stayed_up, start_game, sweep_now

START = datetime(2027, 2, 15, tzinfo=UTC)  # both Europe and America change their clocks in it
END = START + timedelta(days=90)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
HABITS = {"prompt": 8, "slow": 3, "asleep": 5, "away": 2, "gone": 2}
ZONES = ["Europe/Berlin", "America/New_York", "Asia/Kolkata", "Australia/Sydney"]
TOLD_WITHIN = 2 * HOUR
WAYS = ("by hand", "with standing orders", "with plans")
PACES = {1: "Classic", 3: "Swift"}


@dataclass
class Person:
    user: User
    habit: str
    game_id: str = ""
    leaves: datetime = END  # for a vacation, or for good
    returns: datetime = END
    told_of: set[int] = field(default_factory=set)  # turns, by `turn_seq`
    ways: tuple[str, ...] = ()  # besides mail
    rung_at: dict[tuple[int, str], datetime] = field(default_factory=dict)  # by turn and way

    def has_just_slept(self):
        hours_since_bedtime = (timezone.now().astimezone(self.user.zone).hour - 23) % 24
        return self.habit == "asleep" and hours_since_bedtime * HOUR < 8 * HOUR + TOLD_WITHIN

    def visit_time(self, rng):
        at = timezone.now() + rng.uniform(5, 5000 if self.habit == "slow" else 180) * MINUTE
        while self.habit == "asleep" and (at.astimezone(self.user.zone).hour - 23) % 24 < 8:
            at += HOUR
        return self.returns if self.leaves <= at < self.returns else at


class Season:
    def __init__(self, games, services, clock, seed=1):
        self.rng, self.smtp, self.clock = random.Random(seed), services.smtp, clock
        self.services, self.phones = services, Phones(services.push, services.chat)
        self.messages, self.turn_mails, self.last_table_post = Counter(), Counter(), {}
        self.people, self.agenda = {}, []
        self.visits, self.mails, self.calls, self.kinds = Counter(), Counter(), Counter(), {}
        clock.move_to(START, tick=False)
        for number in range(games):
            self._start_game(number)
        services.start_failing()

    def run(self):
        while timezone.now() < END:
            site_stayed_up()
            while self.agenda and self.agenda[0][0] <= timezone.now():
                self._visit(self.people[heapq.heappop(self.agenda)[1]])
            sweep_now()
            deliver_all()
            while send_due():
                pass
            self._read_phones()
            self._read_mail()
            self._check_games()
            self.clock.move_to(max(self._next_event(), timezone.now() + 10 * MINUTE), tick=False)

    def _start_game(self, number):
        """Games come in threes with the same people, pace and dice: one for each of WAYS."""
        group, way = divmod(number, len(WAYS))
        rng, rolls = random.Random(group), list(PACES)[group % len(PACES)]
        seats = rng.randint(2, 4)
        people = [self._person(f"g{number}s{seat}", rng) for seat in range(seats)]
        # The first Swift games get the large map: on a small one, threats stop every plan.
        maps = ["known-world", suggested_map(seats)][:: 1 if rolls == 1 else -1]
        table = start_game(
            seats,
            [person.user for person in people],
            board=built_in_maps()[rng.choice(maps)],
            turn_time=rng.choice([12 * HOUR, DAY, 2 * DAY, 2 * DAY]),
            stand_ins=rng.random() < 0.7,
            rules=STANDARD_RULES.at_pace(rolls),
        )
        Game.objects.filter(pk=table.game.pk).update(dice_secret=rng.randbytes(32).hex())
        self.kinds[table.game.pk] = PACES[rolls], WAYS[way]
        if group % 2 == 0:
            self.phones.connect_table(table.game.pk, people[0].user)
            self.last_table_post[table.game.pk] = ""
        for seat, person in enumerate(people):
            person.game_id = table.game.pk
            person.ways = WAYS_TO_REACH[(2 * group + seat) % len(WAYS_TO_REACH)]
            self.phones.set_up(person.user, person.ways)
            if WAYS[way] == "with standing orders":
                routine = Orders(roll=True, wild="ore", end=EndOrder.IDLE)
                standing_orders.set_orders(table.game.pk, person.user, routine)

    def _person(self, name, rng):
        [habit] = rng.choices(list(HABITS), list(HABITS.values()))
        sleep = {"time_zone": rng.choice(ZONES), "sleep_hours": 8} if habit == "asleep" else {}
        person = Person(make_user(name, **sleep), habit)
        if habit == "away":
            first_day = (START + rng.randint(1, 5) * DAY).date()
            vacation = vacations.book(person.user, first_day, rng.randint(5, 20))
            person.leaves, person.returns = vacation.starts, vacation.ends
        elif habit == "gone":
            person.leaves = START + rng.uniform(0, 5) * DAY
        self.people[person.user.email] = person
        return person

    def _read_phones(self):
        called = set()
        for way, reader, text in self.phones.read():
            self.messages[way] += 1
            if way == "table":
                self.last_table_post[reader] = text
                if named := re.search(r"It is (\w+)’s turn", text):
                    assert load_table(reader).mover.user.username == named[1]
                continue
            person = self.people[reader]
            if text.startswith(("Your turn", "Time is running out")):
                table = load_table(person.game_id)
                assert _awaits(table, person), f"{way} called someone to a turn that isn't theirs"
                person.told_of.add(turn := table.game.turn_seq)
                if text.startswith("Your turn"):
                    assert (turn, way) not in person.rung_at, f"called twice by {way}"
                    person.rung_at[turn, way] = timezone.now()
            if text.startswith(("Your turn", "Time is", "You missed", "A stand-in has")):
                called.add(reader)
            hour = timezone.now().astimezone(person.user.zone).hour
            assert person.habit != "asleep" or 7 <= hour < 23, f"{way} woke {reader}"
        for reader in sorted(called):
            heapq.heappush(self.agenda, (self.people[reader].visit_time(self.rng), reader))

    def _check_that_mail_waited(self, person, game):
        rung = [at for (turn, _), at in person.rung_at.items() if turn == game.turn_seq]
        if rung:
            waited_until = min(rung) + min(game.turn_time / 5, 4 * HOUR)
            assert timezone.now() >= min(waited_until, game.reserve_from - game.turn_time / 2)
        how = "after push or chat" if rung else "in their place" if person.ways else "mail only"
        self.turn_mails[how] += 1

    def _read_mail(self):
        while self.smtp.messages:
            mail = self.smtp.messages.pop(0)
            person = self.people[parseaddr(mail["To"])[1]]
            notice = _notice_of(mail, person.user)
            self.mails[notice.topic] += 1
            if notice.topic in ("turn", "reminder"):
                table = load_table(person.game_id)
                assert table.mover, "a mail called someone to a game that is over"
                called_for = (person.user, notice.seq, "")
                assert (table.mover.user, table.game.turn_seq, table.game.autopilot) == called_for
                person.told_of.add(notice.seq)
                if notice.topic == "turn":
                    self._check_that_mail_waited(person, table.game)
                if notice.topic == "turn" and (stop := table.mover.plan_stop):
                    text = Stop.from_json(stop).text
                    assert text in " ".join(mail.get_body(["plain"]).get_content().split())
                    self.calls[stop["reason"]] += 1
            if notice.topic in ("turn", "reminder", "missed"):
                heapq.heappush(self.agenda, (person.visit_time(self.rng), person.user.email))

    def _visit(self, person):
        table = load_table(person.game_id)
        player = table.player_of(person.user.pk)
        if player.stood_in and player.is_in and not table.game.is_over:
            table = timeouts.take_seat_back(person.game_id, person.user)
        turn = table.game.turn_seq
        self.visits[person.game_id] += _awaits(table, person)
        while _awaits(table, person) and table.game.turn_seq == turn:
            plan = auto_turns.think(table)
            table = moves.move(person.game_id, person.user, table.game.seq, plan)
        if self.kinds[person.game_id][1] == "with plans":
            with suppress(Refusal):  # during setup, once out, or with nothing to suggest
                plans.clear(person.game_id, person.user)
                plans.fill(person.game_id, person.user)

    def _check_games(self):
        now = timezone.now()
        running = Game.objects.filter(status="running")
        assert not running.filter(deadline__lte=now).exists(), "a game is past its deadline"
        hanging = running.exclude(autopilot="").values("autopilot", "due_at", "sweep_error")
        assert not hanging, f"an automatic turn was left hanging at {now}: {hanging}"
        awaited = running.filter(clock_started__lt=now - TOLD_WITHIN).values_list(
            "turn_seq", "seat", "players__seat", "players__user__email"
        )
        for turn, to_move, seat, address in awaited:
            person = self.people[address]
            if seat == to_move and not (person.ways and person.has_just_slept()):
                assert turn in person.told_of, f"{address} wasn't told"

    def _next_event(self):
        due = [each.objects.aggregate(at=Min("due_at"))["at"] for each in (Game, Notice, Digest)]
        ready_at = Greatest("due_at", Coalesce("target__resting_until", "due_at"))
        due.append(Delivery.objects.exclude(due_at=None).aggregate(at=Min(ready_at))["at"])
        return min(filter(None, [*due, END, self.agenda and self.agenda[0][0]]))

    def report(self):
        games = list(Game.objects.all())
        lines = [
            f"Endings: {dict(Counter(game.ending or 'still running' for game in games))}",
            f"Mails: {dict(self.mails)}",
            f"Turn mails: {dict(self.turn_mails)}",
            f"Other messages: {dict(self.messages)}; failures: {self.services.failures}",
            f"Plans called for: {dict(self.calls)}",
        ]
        for kind in sorted(set(self.kinds.values())):
            ids = [g.pk for g in games if g.status == "finished" and self.kinds[g.pk] == kind]
            if ids:
                seats = sum(game.seats for game in games if game.pk in ids)
                visits = sum(self.visits[pk] for pk in ids)
                lines.append(
                    f"Visits, {' '.join(kind)}: {visits / len(ids):.1f} a game, "
                    f"{visits / seats:.1f} a player, in {len(ids)} finished games"
                )
        return "\n".join(lines)


def _awaits(table, person):
    return bool(table.mover) and table.mover.user == person.user


def _notice_of(mail, user):
    mark = mail["Message-ID"].split("@")[0].rsplit(".", 1)[1]
    newest_first = Notice.objects.filter(user=user).order_by("-pk").values_list("pk", flat=True)
    return Notice.objects.get(pk=next(pk for pk in newest_first if hashed(pk).startswith(mark)))
