"""The site's own files, after a browser, a shell or an editor has had them."""

import io

import pytest
from django.core.management import CommandError

from yams_site.backups.reading import restore_backup


@pytest.mark.parametrize(
    ("saved", "advice"),
    [(b'{"format":1}\n', "gzip it again"), ("\x1f\x8b".encode("utf-16"), "PowerShell")],
)
def test_a_backup_that_was_unpacked_or_saved_as_text_says_what_to_do(saved, advice):
    with pytest.raises(CommandError, match=advice):
        restore_backup(io.BytesIO(saved))
