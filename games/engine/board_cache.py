"""A function cache that doesn't keep its maps alive."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar, cast
from weakref import ref

from games.engine.board import Board
from languages.current import current

_Result_co = TypeVar("_Result_co", covariant=True)


class _Cached(Protocol[_Result_co]):
    def __call__(self, board: Board, *values: Any, **named: Any) -> _Result_co: ...
    def cache_clear(self) -> None: ...


def cache_by_board(
    maxsize: int, *, has_words: bool = False
) -> Callable[[Callable[..., _Result_co]], _Cached[_Result_co]]:
    """`lru_cache` for a function whose first argument is a Board.

    With `lru_cache` itself each entry would hold its whole map, and each cache different ones.
    With `has_words`, each language has its own entries.
    """

    def decorate(function: Callable[..., _Result_co]) -> _Cached[_Result_co]:
        @lru_cache(maxsize)
        @wraps(function)
        def cached(board: ref[Board], language: object, /, *values: Any, **named: Any) -> Any:
            return function(board(), *values, **named)

        @wraps(function)
        def ask(board: Board, *values: Any, **named: Any) -> Any:
            return cached(ref(board), has_words and current(), *values, **named)

        vars(ask).update(cache_clear=cached.cache_clear)
        return cast(_Cached[_Result_co], ask)

    return decorate
