"""How endpoints appear in the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

from lessweb.api.inputs import Input


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """From the whole address, since a list and one of its rows differ only by an id."""
        parts = self.path.removeprefix("/api/v1/").translate(str.maketrans("/.-{}", "     "))
        return "_".join([self.method.lower(), *parts.split()])

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        closed = {"additionalProperties": False} if isinstance(serializer, Input) else {}
        return super()._map_basic_serializer(serializer, direction) | closed
