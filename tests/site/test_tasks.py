import pytest
import redis
from celery import Celery
from django.core.management import call_command
from django.db import OperationalError, connections

from games import tasks
from games.models import Notice
from games.play.legal_moves import options
from tests.support.games import act, fresh, start_game
from tests.support.mail import member
from tests.support.programs import wait_for
from tests.support.servers import Redis
from tests.support.site import Site


def with_a_bot_to_move():
    table = start_game(bots=("easy",))
    while table.mover.user:
        table = act(table, options(table, table.mover)[0])
    return table


@pytest.mark.django_db(transaction=True)
def test_a_silent_mail_server_does_not_hold_up_a_worker_with_one_slot(smtp):
    ann = member("ann")
    start_game(users=[ann, member("ben")])
    against_bot = with_a_bot_to_move()
    smtp.hanging = True
    (mail,) = (each for job, each in tasks.job_threads.items() if job.name == "games.send_mail")

    mail.wake()
    wait_for(lambda: smtp.hung, "the sender to hang")
    mail.wake()
    tasks.sweep_games()
    assert fresh(against_bot).mover.user
    assert (smtp.hung, smtp.messages) == (1, [])

    smtp.hanging = False
    mail.thread.submit(connections.close_all).result()
    assert smtp.to(ann.email, "Game started")
    assert not Notice.objects.filter(attempts__gt=1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("error", "has_traceback"), [(OperationalError, False), (KeyError, True)])
def test_a_job_that_fails_is_logged_and_ends_nothing(caplog, error, has_traceback):
    def fail():
        raise error("gone")

    assert not tasks.Job("games.example", 1, fail).attempt()
    (line,) = caplog.records
    assert "games.example" in line.message
    assert bool(line.exc_info) == has_traceback


@pytest.mark.django_db(transaction=True)
def test_one_sweep_by_hand_does_all_that_is_due():
    table = with_a_bot_to_move()
    call_command("sweep", "--once")
    assert fresh(table).mover.user


def test_the_schedule_runs_every_job_as_often_as_it_asks(monkeypatch):
    ran = []
    monkeypatch.setattr(tasks.Job, "attempt", lambda job: ran.append(job))
    monkeypatch.setattr(tasks.JobThread, "wake", lambda thread: ran.append(thread._job))
    registered, scheduled = Celery(set_as_current=False).tasks, []
    for entry in tasks.schedule().values():
        registered[entry["task"]].run(*entry["args"])
        scheduled += [(job.name, entry["schedule"]) for job in ran]
        ran.clear()
    assert sorted(scheduled) == sorted((job.name, job.every_seconds) for job in tasks.JOBS)


def test_a_worker_outlives_redis_while_it_holds_a_task(tmp_path):
    def give_it_a_task_to_hold():
        with redis.from_url(server.url) as client:
            wait_for(lambda: has_ended() or client.pubsub_numpat(), "the worker to listen")
            assert not has_ended(), site.log
            with Celery(broker=server.url, set_as_current=False) as app:
                app.send_task("games.wake", [1], countdown=3000)
            wait_for(lambda: client.hlen("unacked"), "the worker to take the task")

    def has_ended():
        return site.processes["worker"].poll() is not None

    with Redis() as server, Site(tmp_path, REDIS_URL=server.url) as site:
        site.prepare().spawn("worker", [*site.command, "serve", "--only", "worker"])
        give_it_a_task_to_hold()
        server.stop()
        wait_for(lambda: "broker lost" in site.log, "the worker to miss Redis")
        server.start()
        give_it_a_task_to_hold()
