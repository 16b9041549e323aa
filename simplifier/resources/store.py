"""The folder of installed resources. Each is a subfolder with a manifest, whole or absent."""

import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from simplifier.messages import UserError

MANIFEST = "manifest.json"
SHIPPED = Path(__file__).resolve().parents[1] / "data" / "ngrams"
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}")
_STAGING = ".staging-"
_ABANDONED_AFTER_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Resource:
    name: str
    kind: str  # "tagger", "thesaurus", "vectors" or "ngrams"
    path: Path
    fingerprint: str  # SHA-256 of the content, whatever its name and place
    size: int  # bytes
    source: str = ""
    licence: str = ""
    credit: str = ""

    @property
    def shipped(self) -> bool:
        return self.path.parent == SHIPPED


def data_dir() -> Path:
    if chosen := os.environ.get("LESSWEB_DATA_DIR"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("lessweb", appauthor=False)


def resources_dir() -> Path:
    if chosen := os.environ.get("SIMPLIFIER_RESOURCES"):
        return Path(chosen).expanduser().absolute()
    return data_dir() / "resources"


def find(name: str) -> Resource | None:
    """The resource, or None if it is absent or its manifest cannot be read."""
    if not _NAME.fullmatch(name):
        return None
    for folder in (SHIPPED / name, resources_dir() / name):
        with suppress(OSError, ValueError, TypeError):
            return Resource(name=name, path=folder, **json.loads((folder / MANIFEST).read_bytes()))
    return None


def installed(kind: str | None = None) -> list[Resource]:
    names = {
        manifest.parent.name
        for root in (SHIPPED, resources_dir())
        for manifest in root.glob(f"*/{MANIFEST}")
    }
    found = filter(None, map(find, sorted(names)))
    return [resource for resource in found if kind in (None, resource.kind)]


def get(name: str, kind: str | None = None) -> Resource:
    resource = find(name)
    if resource is None:
        from simplifier.resources import catalogue

        catalogue.entry(name)
        raise UserError(
            "%(name)s is not installed. Install it with: simplifier resources install %(name)s",
            name=name,
        )
    if kind not in (None, resource.kind):
        raise UserError(
            "%(name)s is a resource of kind %(actual)s, but one of kind %(kind)s is needed.",
            name=name,
            actual=resource.kind,
            kind=kind,
        )
    return resource


def ensure(name: str) -> Resource:
    """The resource, installed from the catalogue first if it is absent."""
    if resource := find(name):
        return resource
    from simplifier.resources import catalogue

    print(f"Installing {catalogue.entry(name).name}...", file=sys.stderr, flush=True)
    return catalogue.install(name)


def install(
    name: str,
    kind: str,
    build: Callable[[Path], None],
    *,
    source: str = "",
    licence: str = "",
    credit: str = "",
    replace: bool = False,
) -> Resource:
    """Have `build` fill an empty folder, then move that into place in one step.

    Without `replace`, a resource of that name is kept and returned, even one that another process
    finished meanwhile. With it, the old one stays until the new one is complete.
    """
    if not _NAME.fullmatch(name):
        raise UserError(
            "“%(name)s” cannot name a resource. Use up to 64 lower-case letters, digits, dots "
            "and hyphens, starting with a letter or digit.",
            name=name,
        )
    if existing := find(name):
        if not replace:
            return get(name, kind)
        _refuse_shipped(existing)
    target = resources_dir() / name
    with _staging() as staging:
        fresh = staging / "new"
        fresh.mkdir()
        build(fresh)
        write_manifest(fresh, kind=kind, source=source, licence=licence, credit=credit)
        if replace and existing:
            with suppress(FileNotFoundError):
                target.rename(staging / "old")
        try:
            fresh.rename(target)
        except OSError:
            # Renaming onto a full folder fails, which settles a race: the first to finish wins.
            if not target.exists():
                raise
            if find(name) is None:
                raise UserError(
                    "%(path)s is in the way and is not a readable resource. Move or delete it.",
                    path=target,
                ) from None
    return get(name, kind)


def remove(name: str) -> None:
    resource = find(name)
    if resource is None:
        raise UserError("%(name)s is not installed.", name=name)
    _refuse_shipped(resource)
    with _staging() as staging:
        resource.path.rename(staging / "old")


def write_manifest(folder: Path, **fields: str) -> None:
    digest, size = hashlib.sha256(), 0
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path != folder / MANIFEST:
            digest.update(f"{path.relative_to(folder).as_posix()}\0{sha256(path)}\0".encode())
            size += path.stat().st_size
    manifest = {**fields, "fingerprint": digest.hexdigest(), "size": size}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _refuse_shipped(resource: Resource) -> None:
    if resource.shipped:
        raise UserError(
            "%(name)s is part of the program and cannot be removed or replaced.",
            name=resource.name,
        )


@contextmanager
def _staging() -> Iterator[Path]:
    """A scratch folder on the same disk as the resources, so that renaming out of it is atomic."""
    root = resources_dir()
    try:
        root.mkdir(parents=True, exist_ok=True)
        for left in root.glob(f"{_STAGING}*"):  # by a process that was killed
            with suppress(OSError):
                if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    shutil.rmtree(left)
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=root) as folder:
            yield Path(folder)
    except OSError as error:
        raise UserError(
            "The resources in %(path)s could not be changed: %(reason)s", path=root, reason=error
        ) from error
