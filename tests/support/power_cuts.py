"""Settings for a process that gets SIGKILL at the instant that POWER_CUT names."""

import os
import signal

from django.db.backends.signals import connection_created

from yams_site.settings import *  # noqa: F403

_instant, _, _statement = os.environ["POWER_CUT"].partition(":")
_seen = []


def _cut_if(instant):
    if _seen and instant == _instant:
        os.kill(os.getpid(), signal.SIGKILL)


def _watch(execute, sql, *arguments):
    if _statement in sql:
        _seen.append(sql)
    _cut_if("at")
    return execute(sql, *arguments)


def _wire(connection, **arguments):
    def commit():
        _cut_if("before the commit of")
        type(connection).commit(connection)
        _cut_if("after the commit of")

    connection.commit, connection.execute_wrappers = commit, [_watch]


connection_created.connect(_wire)
