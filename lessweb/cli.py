"""The `lessweb` command."""

import os

from lessweb import commands
from simplifier.cli import dispatch


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lessweb.settings")
    dispatch("lessweb", "Run and look after LeSS Web.", commands)
