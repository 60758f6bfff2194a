"""ES modules with no build step, and yet no chain of round trips."""

import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Final

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()

_IMPORT: Final = re.compile(r'^import [^;]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module(name: str) -> str:
    """A script, and a request for all that it imports. Else they come level by level."""
    if not settings.STATIC_VERSION:  # The files may be being edited.
        _tags.cache_clear()
    return _tags(name)


@cache
def _tags(name: str) -> str:
    names = [name]
    for importer in names:  # The list grows as it is walked.
        names += [each for each in _imports_of(importer) if each not in names]
    script, *imports = dict.fromkeys(map(static, names))  # A pack has several names.
    link = '<link rel="modulepreload" href="{}">'
    preloads = format_html_join("", link, ([each] for each in imports))
    return format_html('<script type="module" src="{}"></script>{}', script, preloads)


def _imports_of(name: str) -> list[str]:
    """As it is served: a collected file imports from packs."""
    file = staticfiles_storage.path(name) if settings.STATIC_VERSION else finders.find(name)
    source, folder = Path(str(file)).read_text("utf-8"), posixpath.dirname(name)
    paths = dict.fromkeys(_IMPORT.findall(source))
    return [posixpath.normpath(f"{folder}/{path}") for path in paths]
