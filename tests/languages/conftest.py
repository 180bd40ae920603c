import pytest

from tests.support.languages import languages_in, write_catalogue


@pytest.fixture
def german(request, tmp_path):
    """The site has English and the test file's own `GERMAN`."""
    write_catalogue(tmp_path, "de", request.module.GERMAN)
    with languages_in(tmp_path):
        yield
