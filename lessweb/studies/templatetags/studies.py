from typing import Any

from django import template
from django.utils.html import format_html

from lessweb.core import wording
from simplifier.instances import Instance

register = template.Library()


@register.filter
def with_word(instance: Instance, word: str) -> str:
    """The sentence with this word, marked, in its target's place."""
    before, after = instance.sentence[: instance.start], instance.sentence[instance.end :]
    return format_html("{}<mark>{}</mark>{}", before, word, after)


@register.filter
def reason(agreement: dict[str, Any]) -> str:
    return wording.say(wording.from_json(agreement["reason"]))
