"""`yams replay` as a real process, which never opens a database."""

import json
import os
import subprocess
import sys

import pytest

from tests.rules.support import CASES, cases

LEGAL = json.dumps(cases("records.jsonl")[0])
REPLAY = [sys.executable, str(CASES.parent.parent / "manage.py"), "replay"]


@pytest.fixture
def environment(tmp_path):
    yield os.environ | {
        "DJANGO_SETTINGS_MODULE": "yams_site.settings",
        "YAMS_DATA_DIR": str(tmp_path),
        "DATABASE_URL": "",
    }
    assert list(tmp_path.glob("*.sqlite3*")) == []


@pytest.fixture
def replay(environment):
    def replay(path, given=b""):
        done = subprocess.run([*REPLAY, path], input=given, capture_output=True, env=environment)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        return done.returncode, answers, done.stderr.decode()

    return replay


@pytest.mark.slow
def test_every_record_is_answered_and_a_refusal_makes_the_exit_code_1(replay):
    code, answers, errors = replay(CASES / "records.jsonl")
    assert all(answer.pop("reason") for answer in answers if "refused" in answer)
    assert answers == [case["expect"] for case in cases("records.jsonl")]
    assert (code, errors) == (1, "")


@pytest.mark.slow
def test_a_legal_record_on_standard_input_exits_0(replay):
    standing = {"over": False, "turn": 1, "totals": [116, 0], "winners": []}
    assert replay("-", LEGAL.encode("utf-16")) == (0, [standing], "")


@pytest.mark.slow
def test_what_is_no_record_exits_2_after_the_answers_so_far(replay):
    code, answers, errors = replay("-", f"{LEGAL}\n{LEGAL.replace('yams', 'chess')}".encode())
    assert (code, len(answers)) == (2, 1)
    known = "yams, quick, lemon, bones"
    assert errors == f'CommandError: line 2: unknown "game" in format 1: expected one of {known}\n'


@pytest.mark.slow
def test_a_reader_that_leaves_early_causes_no_traceback(environment):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [*REPLAY, CASES / "records.jsonl"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, env=environment)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.slow
def test_the_example_in_the_docs_replays_as_printed(replay):
    page = (CASES.parent.parent / "docs/record-format.md").read_text("utf-8")
    record = page.split("```json")[1].split("```")[0]
    printed = page.split("$ yams replay game.json")[1].split("```")[0]
    assert replay("-", record.encode()) == (0, [json.loads(printed)], "")
