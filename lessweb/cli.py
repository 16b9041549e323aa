"""The `lessweb` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured

from lessweb import commands
from simplifier.cli import dispatch


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lessweb.settings")
    try:
        dispatch("lessweb", "Run and look after LeSS Web.", commands)
    except ImproperlyConfigured as error:
        sys.exit(f"lessweb: {error}")
