"""Makes Django's PostgreSQL backend work through a pooler such as PgBouncer too."""

from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    _pooled = False

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # A host that vanishes in mid-move would keep its game locked for hours. PgBouncer refuses
        # this as a start-up parameter.
        if "options" not in self.settings_dict["OPTIONS"]:
            self.connection.execute("SET idle_in_transaction_session_timeout = '5min'")
        # A pooler makes up the process number that it greets a client with.
        (process,) = self.connection.execute("SELECT pg_backend_pid()").fetchone()
        self._pooled = process != self.connection.info.backend_pid
        self.connection.commit()

    def chunked_cursor(self) -> Any:
        """Uses a plain cursor where a pooler might send the next fetch to another process."""
        self.ensure_connection()
        if self._pooled and not self.in_atomic_block:
            return self.cursor()
        return super().chunked_cursor()
