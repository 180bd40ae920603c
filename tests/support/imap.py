"""A throwaway Dovecot on loopback, with one mailbox."""

import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from domination_site.supervisor import end_with_parent
from tests.support.go_betweens import make_certificate
from tests.support.programs import MissingProgram, free_port, is_listening, require, wait_for

USER, PASSWORD = "games@example.org", "pä$$/wörd"
# Each version refuses the other's settings.
_BY_VERSION = {
    "2.3": """
mail_location = maildir:{folder}/mail
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/key.pem
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}
}}
""",
    "2.4": """
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
mail_driver = maildir
mail_path = {folder}/mail
ssl_server_cert_file = {folder}/certificate.pem
ssl_server_key_file = {folder}/key.pem
passdb passwd-file {{
  passwd_file_path = {folder}/passwords
}}
userdb static {{
  fields {{
    uid = {user}
    gid = {group}
    home = {folder}
  }}
}}
""",
}
_CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
mail_fsync = never
protocols = imap
listen = 127.0.0.1
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
namespace inbox {{
  inbox = yes
  mailbox Junk {{
    auto = create
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot:
    def __init__(self) -> None:
        self._program = require("dovecot")
        version = subprocess.check_output([self._program, "--version"], text=True)[:3]
        if version not in _BY_VERSION:
            raise MissingProgram("the tests' Dovecot settings are for 2.3 and 2.4")
        self._settings = _BY_VERSION[version] + _CONFIGURATION
        self.port, self.tls_port = free_port(), free_port()
        self.url = self.url_with("imap", f"127.0.0.1:{self.port}")

    def url_with(self, scheme: str, place: str, password: str = PASSWORD) -> str:
        return f"{scheme}://{quote(USER, '')}:{quote(password, '')}@{place}"

    def __enter__(self) -> Self:
        folder = self._folder = Path(tempfile.mkdtemp(prefix="domination-dovecot-"))
        self.certificate, _ = make_certificate(folder)
        # Dovecot won't keep mail as root.
        owner = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        ports = {"port": self.port, "tls_port": self.tls_port}
        (folder / "conf").write_text(self._settings.format(folder=folder, **names, **ports))
        (folder / "passwords").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n", "utf-8")
        self._run_as: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:
            for path in (folder, *folder.iterdir()):
                os.chown(path, owner.pw_uid, owner.pw_gid)
            self._run_as |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self) -> None:
        command = [self._program, "-F", "-c", self._folder / "conf"]
        self.process = subprocess.Popen(command, preexec_fn=end_with_parent, **self._run_as)
        wait_for(self._answers, "Dovecot to start")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError("Dovecot stopped at its start")
        return is_listening(self.port)

    @contextmanager
    def _client(self, folder: str) -> Iterator[imaplib.IMAP4]:
        with imaplib.IMAP4("127.0.0.1", self.port, timeout=60) as client:
            client.authenticate("PLAIN", lambda _: f"\0{USER}\0{PASSWORD}".encode())
            client.select(folder)
            yield client

    def receive(self, *mails: Any, folder: str = "INBOX", at: Any = "") -> None:
        with self._client(folder) as client:
            for mail in mails:
                assert client.append(folder, "", at, bytes(mail))[0] == "OK"

    def count(self, criterion: str = "ALL", folder: str = "INBOX") -> int:
        with self._client(folder) as client:
            return len(client.search(None, criterion)[1][0].split())

    def empty(self) -> None:
        for folder in ("INBOX", "Junk"):
            with self._client(folder) as client:
                client.uid("STORE", "1:*", "+FLAGS", r"(\Deleted)")
                client.expunge()
