"""Text for users. It stays a template and its values, so that an interface can translate it."""

from collections.abc import Callable


class Message:
    """`Message("Line %(line)s is empty.", line=3)`. A value may itself be a Message."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return translate(self.template) % values if values else translate(self.template)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


class UserError(Exception):
    """A fault that the user can mend. Interfaces show its message, never a traceback."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))
