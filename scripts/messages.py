"""Print, as .po entries to fill in, the messages that have no Spanish translation.

python scripts/messages.py [PATH...]      default: the whole project
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, pofile
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
KEYWORDS = extract.DEFAULT_KEYWORDS | {
    **dict.fromkeys(("Message", "UserError", "gettext_lazy", "gettext_noop")),
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
Key = tuple[str | tuple[str, ...], str | None]


def used(paths: list[Path]) -> Iterator[Key]:
    for path in paths:
        for file in [path] if path.is_file() else sorted(path.rglob("*")):
            if file.suffix not in (".py", ".html") or "migrations" in file.parts:
                continue
            code = file.read_text(encoding="utf-8")
            if file.suffix == ".html":
                code = "\n".join(line.strip() for line in templatize(code).splitlines())
            found = extract.extract("python", io.BytesIO(code.encode()), KEYWORDS)
            yield from ((message, context) for _, message, _, context in found)


def translations() -> dict[Key, list[str | tuple[str, ...]]]:
    """Each message's Spanish, from every file that has it."""
    found: dict[Key, list[str | tuple[str, ...]]] = {}
    for path in sorted(ROOT.glob("lessweb/locale/es/*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id and message.string and all(message.string):
                    found.setdefault((message.id, message.context), []).append(message.string)  # type: ignore[arg-type]
    return found


def missing(paths: list[Path] | None = None) -> list[Key]:
    paths = paths or [ROOT / name for name in ("simplifier", "lessweb", "templates")]
    known = translations()
    return [key for key in dict.fromkeys(used(paths)) if key not in known]


def main() -> None:
    catalogue = Catalog()
    for message, context in missing([Path(name) for name in sys.argv[1:]]):
        catalogue.add(message, context=context).flags.clear()
    pofile.write_po(sys.stdout.buffer, catalogue, width=0, omit_header=True)


if __name__ == "__main__":
    main()
