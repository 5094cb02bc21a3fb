"""The transactions of one process wait in line, and none keeps its place after it has ended."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction

from tests.support import ON_POSTGRES

pytestmark = [
    pytest.mark.skipif(ON_POSTGRES, reason="SQLite"),
    pytest.mark.django_db(transaction=True),
]


def statements_of_another_writer():
    """What a transaction on another thread sent to SQLite, and whether it got through."""
    sent = []

    def note(execute, sql, *arguments):
        sent.append(sql)
        return execute(sql, *arguments)

    def write():
        connection.ensure_connection()
        connection.settings_dict = connection.settings_dict | {"OPTIONS": {"timeout": 0.05}}
        try:
            with connection.execute_wrapper(note), transaction.atomic():
                return True
        except OperationalError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other:
        return other.submit(write).result(), sent


def test_a_second_writer_waits_in_line_and_not_at_the_file():
    with transaction.atomic():
        assert statements_of_another_writer() == (False, [])


def test_the_line_moves_on_however_a_transaction_ends():
    through, seen = (True, ["BEGIN IMMEDIATE"]), []
    with transaction.atomic():
        transaction.on_commit(lambda: seen.append(statements_of_another_writer()))
    with pytest.raises(KeyError), transaction.atomic():
        raise KeyError
    seen.append(statements_of_another_writer())
    with transaction.atomic():
        connection.close()
    assert [*seen, statements_of_another_writer()] == [through] * 3
