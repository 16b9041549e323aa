"""The product's settings, in a scratch data folder. Installed resources are shared with it."""

import atexit
import os
import shutil
import tempfile

from simplifier.resources.store import resources_dir

os.environ["SIMPLIFIER_RESOURCES"] = str(resources_dir())
os.environ["LESSWEB_DATA_DIR"] = _scratch = tempfile.mkdtemp(prefix="lessweb-tests-")
os.environ.setdefault("LESSWEB_RATE_FACTOR", "1000")  # Tests and benchmarks outrun any person.
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

from lessweb.settings import *  # noqa: E402, F403
from lessweb.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:  # In a file, so that threads meet real locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
SECRET_KEY = "for tests, some of which have no database"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
