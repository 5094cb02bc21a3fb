"""The site's own settings, in a throwaway folder, whatever the developer's environment holds."""

import atexit
import os
import shutil
import tempfile

from tests.support import ON_POSTGRES, is_site_variable

for name in filter(is_site_variable, list(os.environ)):
    del os.environ[name]
os.environ["YAMS_DATA_DIR"] = tempfile.mkdtemp(prefix="yams-tests-")
atexit.register(shutil.rmtree, os.environ["YAMS_DATA_DIR"], ignore_errors=True)
if ON_POSTGRES:
    # conftest.py fills in the port once the throwaway server runs.
    os.environ["DATABASE_URL"] = "postgres://yams@127.0.0.1:1/postgres"

from yams_site.settings import *  # noqa: E402, F403
from yams_site.settings import DATA_DIR, DATABASES  # noqa: E402

if ON_POSTGRES:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 40
else:
    # A file, unlike the default in-memory database, lets threads race.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PUSH_TO_LOOPBACK = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
