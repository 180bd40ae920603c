"""Trying several cases on one set-up, where the set-up costs more than a case."""

from contextlib import contextmanager

from django.core.cache import cache
from django.db import transaction

from accounts.rate_limits import counts_in_memory


@contextmanager
def undone(case):
    """Takes back what the block wrote to the database, and names the case if it fails.

    It isn't `atomic`, in which the lock watcher would take all the block's requests for one.
    """
    savepoint = transaction.savepoint()
    try:
        yield
    except BaseException as failure:
        failure.add_note(f"In the case: {getattr(case, '__name__', case)}")
        raise
    transaction.savepoint_rollback(savepoint)
    cache.clear()
    counts_in_memory.clear()
