"""The site's settings, cut off from the developer's own environment."""

import atexit
import os
import shutil
import tempfile

from tests.support.programs import SITE_VARIABLES, find

for _name in SITE_VARIABLES:
    os.environ.pop(_name, None)
os.environ["DOMINATION_DATA"] = _folder = tempfile.mkdtemp(prefix="domination-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
if os.environ.get("TEST_DATABASE") == "postgresql" and find("initdb"):
    # conftest.py starts the server and fills in its port when a test first needs it.
    os.environ["DATABASE_URL"] = "postgresql://postgres@127.0.0.1/postgres"
# Playwright keeps an event loop in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from domination_site.settings import *  # noqa: E402, F403
from domination_site.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL", None):
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

SECRET_KEY = "only-for-tests"
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
