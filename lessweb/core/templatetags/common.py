"""Filters that every template has."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html

from lessweb.core import wording

register = template.Library()
register.filter("say", wording.say)


@register.filter
def marked(instance: Any) -> str:
    """The sentence with its target in <mark>. Offsets count code points, so this is not left to
    the browser, which counts UTF-16 units."""
    text, start = instance.sentence, instance.start
    end = start + len(instance.target)
    return format_html("{}<mark>{}</mark>{}", text[:start], text[start:end], text[end:])


@register.filter
def percent(fraction: float | None) -> str:
    if not isinstance(fraction, int | float):
        return "–"
    return number_format(f"{100 * fraction:.1f}")


@register.simple_tag(takes_context=True)
def tab(context: Any, name: str, pk: int, label: str, prefixes: str = "") -> str:
    """A navigation link, marked as current on its own page and on paths with those prefixes."""
    url, path = reverse(name, args=[pk]), context["request"].path
    current = "page" if path == url else str(path.startswith(tuple(prefixes.split()))).lower()
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
