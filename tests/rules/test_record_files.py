import codecs
import json
import random

import pytest

from games import record_files
from games.record_files import BadRecordFile, read_records
from games.rules.record import RefusedMove

FIRST = {
    "format": 1,
    "game": "yams",
    "seed": "00" * 32,
    "seats": [{"name": "Zoë 美咲 🎲"}, {"name": '}]"{\\ \u2028'}],
    "moves": [
        {"move": "roll"},
        {"move": "keep", "slots": [0, 1]},
        {"move": "choose", "box": "any:N3"},
        {"move": "pass", "to": 1},
    ],
}
SECOND = FIRST | {"game": "bones", "moves": []}
LINE = json.dumps(FIRST)


def both(between, **options):
    return between.join(json.dumps(one, ensure_ascii=False, **options) for one in (FIRST, SECOND))


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "games.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(path))

    return read


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize(
    "text",
    [
        both("\n"),
        both("\r\n") + "\r\n",
        both("\r"),
        "\n \n" + both("\n\n\t\n") + "\n\n",
        both("\n", indent=2),
        both("\n", indent="\t").replace("\n", "\r\n"),
        both(""),
        both("\n\ufeff"),
    ],
    ids=["lines", "crlf", "cr", "blank-lines", "indented", "tabs", "one-line", "joined-files"],
)
def test_records_are_read_as_editors_save_them(read, text, encoding):
    assert [record.to_json() for record in read(text.encode(encoding))] == [FIRST, SECOND]


@pytest.mark.parametrize("at_once", [1, 2, 7, 50])
def test_a_long_line_can_be_cut_anywhere(read, monkeypatch, at_once):
    monkeypatch.setattr(record_files, "AT_ONCE", at_once)
    assert [record.to_json() for record in read(both(" ") * 3)] == [FIRST, SECOND] * 3


def test_a_name_in_a_legacy_encoding_does_not_stop_a_record(read):
    text = json.dumps(FIRST | {"seats": [{"name": "Zoë"}]}, ensure_ascii=False)
    assert read(text.encode("cp1252"))[0].names == ("Zo\ufffd",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the file is empty"),
        (codecs.BOM_UTF8 + b"\r\n \n", "line 1: the file is empty"),
        (f"{LINE}\n\nhello", "line 3: not JSON, or not an object: it starts with 'h'"),
        (f"[{LINE}]", "line 1: a list; write the records one after another, without"),
        (f"{LINE}\n{LINE[:-1]}\n", "line 2: not JSON: the record is cut short"),
        (f"{LINE[:-1]}\n{LINE}", "line 2: not JSON: .* column 1, in the record from line 1"),
        (f"{LINE}\n{LINE[:50]}\n{LINE}", "line 2: not JSON: Invalid control character at col"),
        ('\n{\n"format": 1,\n"game" "yams"\n}', "line 4: not JSON: .* at column 8"),
        (f'{LINE}\n\n{{"format": 4}}', 'line 3: unknown "format"'),
        ('{"format": ' + "9" * 5000 + "}", "line 1: a number has too many digits"),
        ('{\n"a":' + "[" * 100_000, "line 1: JSON nested more than 32 deep"),
    ],
    ids=range(11),
)
def test_what_is_no_record_names_the_line_and_the_cause(read, content, message):
    with pytest.raises(BadRecordFile, match=f"^{message}"):
        read(content)


def test_nesting_is_allowed_up_to_its_limit(read):
    def nested(depth):
        return LINE[:-1] + ', "note": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    assert len(read(nested(32))) == 1
    with pytest.raises(BadRecordFile, match="nested"):
        read(nested(33))


@pytest.mark.parametrize("indent", [None, 1])
def test_the_size_limit_is_for_each_record_and_not_the_file(read, monkeypatch, indent):
    monkeypatch.setattr(record_files, "MAX_CHARACTERS", 1000)
    assert len(read(f"{json.dumps(FIRST, indent=indent)}\n" * 50)) == 50
    large = json.dumps(FIRST | {"note": [0] * 500}, indent=indent)
    with pytest.raises(BadRecordFile, match=r"^line 2: the record does not end in 1,000 char"):
        read(f"{LINE}\n{large}")


def test_a_long_record_is_not_parsed_anew_for_each_line(read, monkeypatch):
    text = json.dumps(FIRST | {"moves": FIRST["moves"] * 500}, indent=1)
    parsed, decode = [], json.JSONDecoder.raw_decode
    monkeypatch.setattr(
        json.JSONDecoder, "raw_decode", lambda self, s: parsed.append(len(s)) or decode(self, s)
    )
    assert len(read(f"{text}\n" * 20)) == 20
    assert sum(parsed) < 5 * 20 * len(text)


def test_a_file_that_cannot_be_opened_says_why(tmp_path):
    with pytest.raises(BadRecordFile, match=r"cannot read .*gone\.json: No such file"):
        list(read_records(tmp_path / "gone.json"))
    with pytest.raises(BadRecordFile, match="Is a directory"):
        list(read_records(tmp_path))


def damaged_bytes(chance):
    text = both("\n", indent=chance.choice([None, 1]))
    content = bytearray(text.encode(chance.choice(["utf-8", "utf-8", "utf-16", "utf-32-be"])))
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        junk = chance.choice([b"", b"\0", b'"', b"\\", b"{", b"]", b"\n", chance.randbytes(3)])
        content[at : at + chance.choice([0, 1, 1, 9, 999])] = junk
    return bytes(content)


def odd_values(chance):
    odd = [None, True, -1, 10**40, 0.5, float("nan"), "", "\0", "\ud800", "%s", [], [[]], {}]
    record = json.loads(LINE) | {"game": chance.choice(["yams", "lemon", "bones"])}
    target = chance.choice([record, *record["seats"], *record["moves"]])
    target[chance.choice([*target, "singles"])] = chance.choice(odd)
    return json.dumps(record)


@pytest.mark.slow
@pytest.mark.parametrize("damage", [damaged_bytes, odd_values])
def test_damaged_files_are_replayed_refused_or_named_and_never_crash(read, damage):
    chance = random.Random(1)
    outcomes = set()
    for _ in range(2000):
        try:
            for record in read(damage(chance)):
                record.replay()
            outcomes.add("replayed")
        except RefusedMove:
            outcomes.add("refused")
        except BadRecordFile as error:
            outcomes.add(str(error).split()[0])
    assert outcomes == {"replayed", "refused", "line"}
