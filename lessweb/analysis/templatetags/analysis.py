from django import template
from django.utils.formats import get_format

from lessweb.analysis import charts, findings
from simplifier.evaluation.paper_tables import p_text
from simplifier.evaluation.tables import spans

register = template.Library()
register.filter("interval", charts.interval_text)
register.filter("spans", spans)
register.simple_tag(findings.label, name="name_of")


@register.filter
def p_value(value: float) -> str:
    return p_text(value).replace(".", get_format("DECIMAL_SEPARATOR"))


@register.filter
def paired(first: list[object], second: list[object]) -> list[tuple[object, object]]:
    return list(zip(first, second, strict=True))
