"""What the settings read from, and keep in, the data folder."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def secret_key(folder: Path) -> str:
    """Generated once, readable by this user alone. Linking makes racing processes agree on one."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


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
