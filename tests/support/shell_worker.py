"""Runs code for `Site.shell`, one JSON line each way, so that Django starts only once."""

import contextlib
import io
import json
import sys
import traceback

import django
from django.apps import apps
from django.db import connections

django.setup()
for line in sys.stdin:
    printed, error = io.StringIO(), None
    try:
        with contextlib.redirect_stdout(printed):
            exec(json.loads(line), {model.__name__: model for model in apps.get_models()})
    except Exception:
        error = traceback.format_exc()
    connections.close_all()
    print(json.dumps([printed.getvalue(), error]), flush=True)
