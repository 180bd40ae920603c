from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename_the_backend(apps: Any, schema_editor: Any) -> None:
    """A session ends unless the path that it stores is in AUTHENTICATION_BACKENDS."""
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    for key, signed in sessions.values_list("pk", "session_data").iterator():
        data = store.decode(signed)
        if data.get(BACKEND_SESSION_KEY) == "accounts._sign_in.NameBackend":
            data[BACKEND_SESSION_KEY] = "accounts.backends.NameBackend"
            sessions.filter(pk=key).update(session_data=store.encode(data))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_networks_and_codes"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_the_backend, migrations.RunPython.noop)]
