"""Builds the application that a WSGI server runs."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from web.request_limits import drain_refused_uploads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "domination_site.settings")
application = drain_refused_uploads(get_wsgi_application())

# Import every view before the server forks, and spare the collector from visiting it all again.
reverse("healthz")
gc.freeze()
