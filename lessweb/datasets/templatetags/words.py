"""Gold and candidates as lists of chips."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from simplifier.evaluation import metrics
from simplifier.instances import Instance

register = template.Library()
_NOTE = '<span aria-hidden="true">{}</span><span class="sr">{}</span>'


def _list(tag: str, chips: Sequence[tuple[Any, ...]]) -> str:
    items = format_html_join("", '<li class="chip {}"><span lang="{}">{}</span> {}</li>', chips)
    return format_html('<{0} class="chips">{1}</{0}>', tag, items) if chips else ""


@register.simple_tag
def gold_chips(instance: Instance, language: str, candidates: Sequence[str] | None = None) -> str:
    """Each gold word with its votes. Those among the candidates are marked."""
    if instance.options:
        return _list("ol", [("", language, cell, "") for cell in instance.gold])
    found = metrics.gold_votes(instance.target, candidates or ())
    votes, proposed = gettext("votes"), format_html(_NOTE, "✓", gettext("proposed by the system"))
    badge = '<b>{}<span class="sr"> {}</span></b> {}'
    chips = [
        ("match", language, word, format_html(badge, count, votes, proposed))
        if word in found
        else ("", language, word, format_html(badge, count, votes, ""))
        for word, count in Counter(instance.gold).most_common()
    ]
    return _list("ul", chips)


@register.simple_tag
def candidate_chips(instance: Instance, language: str, candidates: Sequence[str]) -> str:
    """A match has a tick as well as a colour."""
    if instance.options:
        return _list("ol", [("", language, cell, "") for cell in candidates])
    match = format_html(_NOTE, "✓", gettext("in gold"))
    kept = format_html("<i>{}</i>", gettext("original"))
    matches = metrics.matches(instance.target, instance.gold, candidates)
    chips = []
    for word, right in zip(candidates, matches, strict=True):
        kind, note = ("match", match) if right else ("", "")
        kind, note = ("same", kept) if word == instance.target else (kind, note)
        chips.append((kind, language, word, note))
    return _list("ol", chips)


@register.simple_tag
def option_chips(instance: Instance, language: str) -> str:
    """The words of a ranking task, where no gold shows them."""
    words = () if instance.gold else instance.options
    return _list("ul", [("", language, word, "") for word in words])
