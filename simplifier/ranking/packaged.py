"""Data that comes inside an installed package."""

from importlib.metadata import distribution
from pathlib import Path


def packaged_file(package: str, path: str) -> Path:
    """Found without importing the package: lemminflect would import spaCy, which takes seconds."""
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))
