"""Lists the languages, and holds the one that is being written. The engine can import this."""

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

FOLDER = Path(__file__).with_name("locale")

_Result_co = TypeVar("_Result_co", covariant=True)


@dataclass(frozen=True, eq=False)
class Language:
    code: str  # as in "pt-br"
    locale: str  # as in "pt_BR"
    file: Path | None = None

    @cached_property
    def catalogue(self) -> gettext.NullTranslations:
        if self.file is None:
            return gettext.NullTranslations()
        with self.file.open("rb") as file:
            return gettext.GNUTranslations(file)


ENGLISH = Language("en", "en")
# Django's own record of the language is too slow to ask for each word of a move.
_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)
current = _current.get


@cache
def available() -> dict[str, Language]:
    found = {ENGLISH.code: ENGLISH}
    for file in sorted(FOLDER.glob("*/LC_MESSAGES/django.mo")):
        locale = file.parents[1].name
        code = locale.lower().replace("_", "-")
        found[code] = Language(code, locale, file)
    return found


def code_in_use() -> str:
    """The current language's code, or "" where nobody has asked for one."""
    language = _current.get(None)
    return language.code if language else ""


@contextmanager
def using(code: str) -> Iterator[None]:
    """Code that has Django calls `speaking` instead. An unknown language is English."""
    token = _current.set(available().get(code, ENGLISH))
    try:
        yield
    finally:
        _current.reset(token)


class _Cached(Protocol[_Result_co]):
    def __call__(self, *values: Any, **named: Any) -> _Result_co: ...
    def cache_clear(self) -> None: ...


def cache_by_language(maxsize: int) -> Callable[[Callable[..., _Result_co]], _Cached[_Result_co]]:
    """`lru_cache` for a function whose result holds words."""

    def decorate(function: Callable[..., _Result_co]) -> _Cached[_Result_co]:
        @lru_cache(maxsize)
        def cached(language: Language, /, *values: Any, **named: Any) -> Any:
            return function(*values, **named)

        @wraps(function)
        def ask(*values: Any, **named: Any) -> Any:
            return cached(current(), *values, **named)

        vars(ask).update(cache_clear=cached.cache_clear)
        return cast(_Cached[_Result_co], ask)

    return decorate
