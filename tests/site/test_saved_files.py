"""The site's own files, after a browser, a shell or an editor has had them."""

import io

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from yams_site.backups.reading import restore_backup
from yams_site.secret_key import stored_secret_key


@pytest.mark.parametrize(
    ("saved", "advice"),
    [(b'{"format":1}\n', "gzip it again"), ("\x1f\x8b".encode("utf-16"), "PowerShell")],
)
def test_a_backup_that_was_unpacked_or_saved_as_text_says_what_to_do(db, saved, advice):
    with pytest.raises(CommandError, match=advice):
        restore_backup(io.BytesIO(saved))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_a_key_saved_as_utf_16_is_refused_by_name(tmp_path, encoding):
    (tmp_path / "secret_key").write_text("a key", encoding)
    with pytest.raises(ImproperlyConfigured, match="secret_key is not plain text"):
        stored_secret_key(tmp_path)
