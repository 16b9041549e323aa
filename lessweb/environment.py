"""What the settings read from the environment, the database and the data folder."""

import hashlib
import os
import re
import tempfile
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def stored_secret() -> str:
    from lessweb.ops.models import Secret

    return Secret.objects.get_or_create(pk=1)[0].key


def number(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number.")
    return int(value or default)


def public_url() -> str:
    """As a browser writes it in Origin: in lower case, with no default port and no final slash."""
    url = os.environ.get("LESSWEB_URL", "").strip().lower().removesuffix("/")
    if url and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise ImproperlyConfigured(
            "LESSWEB_URL must be like https://less.example.org, with no path."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def postgresql(url: str) -> dict[str, Any]:
    """The error never repeats the address, which holds a password."""
    try:
        found = dict(dj_database_url.parse(url, conn_max_age=300, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME, with signs in the "
            "password percent-encoded. Leave it unset for SQLite."
        )
    options: Any = found.get("OPTIONS", {})
    return found | {"OPTIONS": {"connect_timeout": 10, **options}}


def compiled_translations(source: Path, folder: Path) -> Path:
    """Merge the Spanish .po files into one catalogue, so that installing needs no gettext tools."""
    files = sorted(source.glob("es/*.po"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
    root = folder / "locale" / digest
    target = root / "es" / "LC_MESSAGES" / "django.mo"
    if not target.exists():
        from babel.messages import Catalog, mofile, pofile

        catalogue = Catalog(fuzzy=False)  # Two plural forms; with a locale, Babel expects three.
        for path in files:
            with path.open("rb") as file:
                for message in pofile.read_po(file):
                    if message.id:
                        catalogue[message.id] = message
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as draft:
            mofile.write_mo(draft, catalogue)
        Path(draft.name).replace(target)
    return root
