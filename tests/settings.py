"""The site's own settings, in a throwaway folder."""

import os
import tempfile

os.environ["YAMS_DATA_DIR"] = tempfile.mkdtemp(prefix="yams-tests-")

from yams_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
