"""Configures `celery -A domination_site worker` and `celery -A domination_site beat`."""

import gc
import logging
import os
from pathlib import Path
from typing import Any

import django
import redis
from celery import Celery, signals
from django.conf import settings
from kombu.transport.redis import Channel

from domination_site import environment
from domination_site.supervisor import end_with_parent

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "domination_site.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they would import every view
environment.require_redis()
django.setup()

from domination_site.sweeper import Sweeper  # noqa: E402
from games.staff.alarms.watch import start_watching  # noqa: E402
from games.tasks import schedule  # noqa: E402

logger = logging.getLogger(__name__)

_TIMEOUTS = {"socket_connect_timeout": 5, "socket_timeout": 5}
_ALIVE_FILE = environment.text("ALIVE_FILE")

app = Celery("domination")
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_transport_options={**_TIMEOUTS, "socket_keepalive": True},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,  # the default gives up after 100
    broker_channel_error_retry=True,
    # Beat waits for Redis quietly, rather than logging a traceback for each task.
    task_publish_retry_policy={"max_retries": None, "interval_step": 0.5, "interval_max": 2},
    task_ignore_result=True,
    task_time_limit=300,
    worker_concurrency=2,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    CELERY_DB_REUSE_MAX=10_000,  # or Celery reconnects to the database for every task
    beat_scheduler="celery.beat:Scheduler",  # keeps no file, so two beats can't clash
    beat_schedule=schedule(),
)
if settings.REDIS_URL.startswith("rediss:") and "ssl_" not in settings.REDIS_URL:
    app.conf.broker_use_ssl = {"ssl_cert_reqs": "required"}  # kombu checks nothing by default
# A task only wakes a job, so none needs putting back. Trying that with Redis gone ends the worker.
Channel.do_restore = False


@signals.setup_logging.connect
def _keep_the_sites_logging(**_: Any) -> None:
    """Does nothing: Celery leaves logging alone if this signal has a receiver."""


@signals.worker_process_init.connect
def _prepare_child(**_: Any) -> None:
    end_with_parent()
    start_watching()
    # As in the web processes: the collector needn't visit all that was imported again and again.
    gc.set_threshold(10_000)
    gc.freeze()


@signals.worker_init.connect
def _purge_old_tasks(**_: Any) -> None:
    """Drops the tasks that beat queued while no worker ran, so that fresh ones needn't wait."""
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.control.purge(connection)
    except Exception as error:
        logger.warning("REDIS_URL leads to no Redis yet: %s", error)


@signals.beat_init.connect
def _stand_in_while_redis_is_down(**_: Any) -> None:
    client = redis.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS)

    def redis_is_down() -> bool:
        try:
            return not client.ping()
        except redis.RedisError:
            _touch_alive_file()
            return True

    Sweeper(only_while=redis_is_down).start()
    start_watching()


@signals.after_task_publish.connect
@signals.task_postrun.connect
def _touch_alive_file(**_: Any) -> None:
    if _ALIVE_FILE:  # the container's health check reads its age
        Path(_ALIVE_FILE).touch()
