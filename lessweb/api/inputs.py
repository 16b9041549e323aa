"""What a request may hold. A serializer checks types, and the page's own form checks the rest."""

import math
from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError, ValidationError

from simplifier.messages import UserError
from simplifier.text import check_characters

F = TypeVar("F", bound=forms.BaseForm)
LARGEST = 2**63 - 1
DEEPEST = 20


def check_storable(value: Any, depth: int = 0) -> None:
    """JSON can say things that a database cannot hold."""
    if depth > DEEPEST:
        raise UserError("The JSON is nested too deeply.")
    if isinstance(value, str):
        check_characters(value)
        if "\x00" in value:
            raise UserError("The text has a NUL character.")
    elif isinstance(value, int | float):
        if abs(value) > LARGEST or math.isnan(value):
            raise UserError("A number is too large.")
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            check_storable(part, depth + 1)


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError(_("The JSON is nested too deeply.")) from None


class Input(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        """It refuses unknown names: a misspelt option must not silently mean the default."""
        check_storable(data)
        if isinstance(data, Mapping):
            _refuse([name for name in data if name not in self.fields], _("Unknown field."))
        return super().to_internal_value(data)


@extend_schema_field({"type": "integer", "format": "int64", "example": 1})
class Id(serializers.IntegerField):
    """An object's id."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST, **options)


def _refuse(names: list[str], reason: str) -> None:
    if names:
        raise ValidationError({name[:60]: [reason] for name in names[:20]})


def _field(field: Any, required: bool) -> serializers.Field:
    options = {"required": required, "help_text": field.help_text or field.label}
    if isinstance(field, forms.ModelMultipleChoiceField):
        return serializers.ListField(child=Id(), max_length=100, **options)
    if isinstance(field, forms.ModelChoiceField):
        return Id(allow_null=True, **options)
    if isinstance(field, forms.BooleanField):
        return serializers.BooleanField(**options)
    if isinstance(field, forms.IntegerField):
        bounds = {"min_value": field.min_value, "max_value": field.max_value}
        return serializers.IntegerField(allow_null=not field.required, **bounds, **options)
    if choices := list(getattr(field, "choices", ())):
        return serializers.ChoiceField(choices, **options)
    longest = getattr(field, "max_length", None)
    return serializers.CharField(allow_blank=not field.required, max_length=longest, **options)


def like(name: str, form: Any, required: str = "", **others: Any) -> type[Input]:
    """An Input with the form's fields. `others` add or replace fields, or remove them with None."""
    fields = {key: _field(f, key in required.split()) for key, f in form.base_fields.items()}
    return type(name, (Input,), {k: f for k, f in (fields | others).items() if f is not None})


def filled(form: F, given: Mapping[str, Any]) -> F:
    """Validate an unbound form as if its page had been sent with these changes."""
    _refuse([name for name in given if name not in form.fields], _("This does not apply here."))
    form.data = form.files = {field.name: field.value() for field in form} | dict(given)  # type: ignore[assignment]
    form.is_bound = True
    form.full_clean()
    if form.errors:
        raise ValidationError({name: list(texts) for name, texts in form.errors.items()})
    return form
