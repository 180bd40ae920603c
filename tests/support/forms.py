"""Sending a form as a browser does: with the token and the stamp of a page that it was given."""

import copy
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client


class Sender:
    def __init__(self, user=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)
        self.load_page()

    def load_page(self):
        page = self.client.get("/accounts/password/reset/").text  # it has a form for everyone
        self.hidden = dict(re.findall(r'name="(csrfmiddlewaretoken|stamp)" value="(\w+)"', page))

    def twin(self):
        """The same browser and page, which will never see the replies that this one gets."""
        twin = copy.copy(self)
        twin.client = Client(enforce_csrf_checks=True)
        twin.client.cookies = copy.deepcopy(self.client.cookies)
        return twin

    def send(self, path, headers=None, **fields):
        """A value of bytes goes as a file."""
        files = {
            name: SimpleUploadedFile("upload", value)
            for name, value in fields.items()
            if isinstance(value, bytes)
        }
        return self.client.post(path, self.hidden | fields | files, headers=headers)
