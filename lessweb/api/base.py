"""What every endpoint does before its own work: token, rate, role and input, in that order."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Model
from django.http import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lessweb.accounts import rates, throttle
from lessweb.api import tokens
from lessweb.api.errors import Problem
from lessweb.api.inputs import Input, JSONParser
from lessweb.projects import access
from lessweb.projects.models import Role

Handler = Callable[..., Any]
FILE = OpenApiTypes.STR
UPLOADS = [MultiPartParser]


class Bearer(BaseAuthentication):
    """Cookies are never accepted, so the API needs no CSRF check."""

    def authenticate(self, request: Request) -> tuple[Any, None]:
        kind, _space, secret = request.headers.get("Authorization", "").partition(" ")
        user = tokens.user_of(secret.strip()) if kind.lower() == "bearer" else None
        if user is None:
            rates.spend("public", throttle.address(request))
            raise exceptions.AuthenticationFailed(
                _("Send a valid token as “Authorization: Bearer …”. Make one on your account page.")
            )
        vars(request._request)["_cached_user"] = user  # Where the request's log line looks.
        rates.spend("api", user.pk)
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = Bearer
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class AlwaysJSON(DefaultContentNegotiation):
    """An export's type is in its address, so "Accept: text/csv" is no reason to refuse."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    """`model` is that of the id in its address, if a role in a project is what opens it."""

    model: type[Model] | None = None
    authentication_classes = [Bearer]
    content_negotiation_class = AlwaysJSON
    parser_classes: list[Any] = [JSONParser]
    http_method_names = ["get", "post", "put", "patch", "delete"]

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


def operation(
    summary: str,
    role: Role | None = None,
    *,
    takes: type[Input] | None = None,
    gives: Any = None,
    status: int = 200,
    costly: bool = False,
    waits: bool = False,
    choices: dict[str, Any] | None = None,
) -> Callable[[Handler], Handler]:
    """Makes a method of an Endpoint, and describes it in the schema.

    With a `role`, the method gets the object in place of `pk`. `takes` checks the query of a GET,
    or else the body, into `request.given`. The method returns what `gives` serializes, or a whole
    response. One that `waits` may answer 202. `choices` are the values of the address's parts.
    """
    status = status if gives else 204

    def decorate(method: Handler) -> Handler:
        reads = method.__name__ == "get"

        @wraps(method)
        def handler(self: Endpoint, request: Request, **parts: Any) -> HttpResponseBase:
            if costly or gives is FILE:
                rates.spend("costly", request.user.pk)
            found = []
            if role and self.model:
                found.append(access.fetch(request, self.model, parts.pop("pk"), role))
            elif role:
                raise TypeError(f"{type(self).__name__} names a role and no model")
            checker = (takes or Input)(data=request.GET if reads else _body(request))
            checker.is_valid(raise_exception=True)
            request.given = checker.validated_data
            result = method(self, request, *found, **parts)
            if isinstance(result, HttpResponseBase):
                return result
            return Response(gives(result).data if gives else None, status)

        parameters: list[Any] = [takes] if takes and reads else []
        for name, values in (choices or {}).items():
            parameters.append(OpenApiParameter(name, str, "path", enum=list(values)))
        least = f"Least role: {role.name.lower()}. " if role else ""
        return extend_schema(
            summary=summary,
            description=least + " ".join((method.__doc__ or "").split()) or "Any account.",
            tags=[method.__module__.rpartition(".")[2]],
            request=None if reads else takes,
            parameters=parameters,
            responses={
                (status, "*/*") if gives is FILE else status: gives,
                **({202: Problem} if waits else {}),
                "4XX": Problem,
            },
        )(handler)

    return decorate


def _body(request: Request) -> Any:
    """A body without a length would be read as an empty one, and so as "all the defaults"."""
    if "chunked" in request.headers.get("Transfer-Encoding", "").lower():
        raise exceptions.ParseError(_("Send the request with a Content-Length."))
    if request.GET:
        raise exceptions.ParseError(_("Send this call's fields in its body, not in its address."))
    return request.data


def waiting(text: str = "") -> Response:
    return Response({"detail": text or _("A worker is preparing this. Ask again shortly.")}, 202)
