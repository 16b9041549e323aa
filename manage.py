#!/usr/bin/env python
"""Django's commands, for development. `lessweb manage` is the same once installed."""

import os

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lessweb.settings")
    execute_from_command_line()
