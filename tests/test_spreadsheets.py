import csv
import io

from plumbing.spreadsheets import spreadsheet


def test_no_text_is_a_formula_whichever_mark_splits_the_cells():
    names = ["=1+1", " @x", "-Zoë-", "a;=b", 'a;"+b', "＝1", "Jean-Luc, 2", -3]
    body = spreadsheet("é.csv", [names]).content
    assert body.startswith(b"\xef\xbb\xbf")
    (row,) = csv.reader(io.StringIO(body.decode("utf-8-sig")))
    assert row == ["'=1+1", "' @x", "'-Zoë-", "a;'=b", "a;'\"+b", "'＝1", "Jean-Luc, 2", "-3"]
