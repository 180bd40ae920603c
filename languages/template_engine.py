"""Keeps Django from localising a template's numbers, most of which are coordinates and ids."""

from typing import Any

from django.http import HttpRequest
from django.template import TemplateDoesNotExist
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        autoescape = self.backend.engine.autoescape
        try:
            return self.template.render(
                make_context(context, request, autoescape=autoescape, use_l10n=False)
            )
        except TemplateDoesNotExist as error:
            django.reraise(error, self.backend)
            raise


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
