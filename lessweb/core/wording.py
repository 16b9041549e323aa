"""The library's messages, in the user's language."""

from typing import Any

from django.utils.translation import gettext

from simplifier.messages import Message, UserError


def say(message: Message | UserError) -> str:
    return (message.message if isinstance(message, UserError) else message).render(gettext)


def to_json(message: Message) -> dict[str, Any]:
    """For a message that a worker stores now and a page translates later."""
    values = {
        name: to_json(value) if isinstance(value, Message) else str(value)
        for name, value in message.values.items()
    }
    return {"template": message.template, "values": values}


def from_json(data: dict[str, Any]) -> Message:
    values = {k: from_json(v) if isinstance(v, dict) else v for k, v in data["values"].items()}
    return Message(data["template"], **values)
