"""Languages made for a test, under real codes so that Django and Babel know them."""

from contextlib import contextmanager
from gettext import _translations

from babel.messages import Catalog
from django.test import override_settings

from languages import current
from languages.update import catalogues


def write_catalogue(folder, locale, messages):
    """Keys are the English text, its two forms, or "context|text"."""
    catalogue = Catalog(locale, fuzzy=False)
    for english, translation in messages.items():
        context, _, text = (
            english.rpartition("|") if isinstance(english, str) else ("", "", english)
        )
        catalogue.add(text, translation, context=context or None)
    file = folder / locale / "LC_MESSAGES/django.po"
    file.parent.mkdir(parents=True, exist_ok=True)
    catalogues.write(file, catalogue)
    return file


@contextmanager
def languages_in(folder):
    """The site has English and this folder's languages."""
    real, current.FOLDER = current.FOLDER, folder
    current.available.cache_clear()
    _translations.clear()
    try:
        codes = [(code, code) for code in current.available()]
        with override_settings(LANGUAGES=codes, LOCALE_PATHS=[folder]):
            yield
    finally:
        current.FOLDER = real
        current.available.cache_clear()
