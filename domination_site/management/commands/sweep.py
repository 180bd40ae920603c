"""`sweep`: runs bots, deadlines and mail without Celery."""

import signal
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from domination_site.sweeper import Sweeper
from games.staff.alarms.watch import start_watching
from games.tasks import JOBS


class Command(BaseCommand):
    help = "Move bots, act on deadlines and send mail, without Celery, until stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="do what is due now, then stop")

    def handle(self, *args: Any, once: bool, **options: Any) -> None:
        if once:
            for job in JOBS:
                while job.work():
                    pass
            return
        stop = threading.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop.set())
        start_watching()
        sweeper = Sweeper()
        sweeper.start()
        stop.wait()
        sweeper.stop()
