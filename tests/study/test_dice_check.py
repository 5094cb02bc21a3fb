"""The dice check in a browser, under a host name that has no crypto.subtle."""

import copy
import json
import secrets
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from games.bots.simulation import play_out
from games.rules.record import NotARecord, Record, RefusedMove
from games.rules.tape import Tape
from tests.games.browsing import scrolls_sideways
from tests.games.remote import create_game
from tests.study.finishing import SEED, begin_on, finish_on
from tests.support.programs import free_port

CASES = [Path(__file__).parent.parent / f"cases/{name}.jsonl" for name in ("records", "house")]
OTHER_SEED = "0f" * 32
HASH = Tape(bytes.fromhex(SEED)).commitment


def logged(record):
    """A record as the site would have logged it."""
    moves = [
        {**fields, "throw": asdict(step.after.position.throw)}
        if fields["move"] == "roll"
        else fields
        for fields, step in zip(record.moves, record.steps(), strict=True)
    ]
    fields = {**record.to_json(), "moves": moves, "seed_hash": Tape(record.seed).commitment}
    return json.loads(json.dumps(fields))


def roll_indexes(record):
    return [index for index, move in enumerate(record["moves"]) if move["move"] == "roll"]


def with_another_face(record, index):
    record = copy.deepcopy(record)
    faces = record["moves"][index]["throw"]["faces"]
    faces[0] = faces[0] % 6 + 1
    return record


def from_elsewhere_on_the_tape(record, index, **place):
    """Every die is true to the seed, but the throw is not the one that was due."""
    record = copy.deepcopy(record)
    throw = record["moves"][index]["throw"] | place
    tape = Tape(bytes.fromhex(record["seed"]))
    other = tape.throw(throw["seat"], throw["round"], throw["roll"], throw["slots"])
    record["moves"][index]["throw"] = asdict(other)
    return record


def without(record, index):
    return record | {"moves": record["moves"][:index] + record["moves"][index + 1 :]}


def verdict_is(page, verdict, *sentences):
    for sentence in sentences:
        expect(page.locator("#verdict")).to_contain_text(sentence, use_inner_text=True)
    expect(page.locator("#check")).to_have_attribute("data-verdict", verdict)
    expect(page.locator("#verdict h2:visible")).to_have_count(1)


def choose_file(page, name, text, encoding="utf-8"):
    file = {"name": name, "mimeType": "application/json", "buffer": text.encode(encoding)}
    page.set_input_files("#file", file)


def test_true_dice_pass_and_every_alteration_fails_visibly(start_site, new_page):
    port = free_port()
    address = f"http://den.test:{port}"
    site = start_site(port=port, YAMS_SITE_URL=address)
    ana = site.make_user("ANA")
    game = begin_on(site, "yams", ana)
    page = new_page(360, ana, base_url=address)
    page.goto(f"/games/{game}/local/")
    assert page.evaluate("crypto.subtle") is None
    page.wait_for_function("() => localStorage.length")
    finish_on(site, game)
    page.reload()
    page.get_by_role("link", name="Check the dice").click()

    record = page.evaluate("fetch('../record.json').then(response => response.json())")
    rolls = roll_indexes(record)
    dice = sum(len(record["moves"][index]["throw"]["faces"]) for index in rolls)
    verdict_is(page, "passed", f"Dice checked: {dice}.", "fits the first hash")
    page.get_by_text("Every throw").click()
    expect(page.locator("#throws tbody tr")).to_have_count(len(rolls))
    assert not scrolls_sideways(page)

    def served(altered):
        page.route("**/record.json", lambda route: route.fulfill(json=altered), times=1)
        page.reload()

    served(with_another_face(record, rolls[7]))
    verdict_is(page, "failed", f"first at move {rolls[7] + 1}. Dice that differ: 1 of {dice}.")
    expect(page.locator("#throws tbody tr")).to_have_count(1)
    served(from_elsewhere_on_the_tape(record, 0, roll=2))
    verdict_is(page, "failed", "Move 1 is not possible")
    served(record | {"moves": record["moves"][: rolls[-1]]})
    verdict_is(page, "failed", "not the whole game")
    forged = logged(play_out("yams", ["easy"], bytes.fromhex(OTHER_SEED))[0])
    served(forged)
    verdict_is(page, "failed", f"was shown at the table: {HASH}", "comes with the record")

    page.evaluate("localStorage.clear()")
    page.reload()
    verdict_is(page, "unwitnessed", "This browser kept no hash")
    page.fill("#pasted", "abc")
    expect(page.locator("#pasted-fault")).to_be_visible()
    page.fill("#pasted", forged["seed_hash"])
    verdict_is(page, "failed", "does not fit the hash that you pasted")
    page.fill("#pasted", f" {HASH.upper()} ")
    verdict_is(page, "passed", "fits the hash that you pasted")
    page.fill("#pasted", "")

    upload = partial(choose_file, page)
    upload("<b>other.json", json.dumps(forged))
    verdict_is(page, "unwitnessed", "your file, <b>other.json", "another seed than this game")
    verdict_is(page, "unwitnessed", "Only its dice", "Not checked: its names, boxes")
    expect(page.locator("#verdict")).not_to_contain_text("none is missing", use_inner_text=True)
    upload("altered.json", json.dumps(with_another_face(record, 0)))
    verdict_is(page, "failed", "altered.json", "first at move 1.")
    upload("bare.json", json.dumps(record | {"moves": [{"move": "roll"}]}))
    verdict_is(page, "unchecked", "holds no logged dice")
    upload("letter.json", "Dear Ana")
    verdict_is(page, "unchecked", "not a game record")


def test_any_difference_from_this_games_record_fails_and_is_named(site, new_page, tmp_path):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, ana, bob)
    site.shell(f"""
        from tests.games.playing import PASS, ROLL, choose, play, resign
        ana, bob = User.objects.order_by("pk")
        play({game}, ana, ROLL, ROLL, choose("any:N1"), PASS)
        play({game}, bob, ROLL, choose("any:N2"), resign(1))
    """)
    page = new_page(360, ana)
    page.goto(f"/games/{game}/check/")
    record = page.evaluate("fetch('../record.json').then(response => response.json())")
    page.fill("#pasted", f"\u200b{record['seed_hash']}".replace("a", "\uff41"))

    def gives(altered, verdict, *sentences, encoding="utf-8"):
        text = json.dumps(altered, sort_keys=True, indent=1)
        name = f"{secrets.token_hex(4)}.json"
        choose_file(page, name, text, encoding)
        verdict_is(page, verdict, name, *sentences)

    def with_move(number, **fields):
        moves = list(record["moves"])
        moves[number - 1] = moves[number - 1] | fields
        return record | {"moves": moves}

    # A browser reports no change when the file that is chosen already is chosen again.
    path = tmp_path / "record.json"
    for content, verdict in ((record, "passed"), (with_another_face(record, 0), "failed")):
        path.write_text(json.dumps(content))
        page.set_input_files("#file", path)
        verdict_is(page, verdict, "record.json")
        assert page.input_value("#file") == ""

    gives(without(record, 1), "failed", "differ first at move 2.")
    gives(with_move(3, box="any:YM"), "failed", "differ first at move 3.")
    gives(with_move(4, points=300), "failed", "differ first at move 4.")
    gives(with_move(5, by="ANA"), "failed", "differ first at move 5.")
    gives(with_move(7, seat=0), "failed", "differ first at move 7.")
    gives(without(record, 6), "failed", "differ first at move 7.")
    gives(record | {"moves": [*record["moves"], None]}, "failed", "differ first at move 8.")
    gives(record | {"seats": record["seats"][::-1]}, "failed", "in seat 1.")
    gives(record | {"game": "lemon"}, "failed", "in “game”")
    gives(record | {"seed": OTHER_SEED}, "failed", "in “seed”")
    for encoding in ("utf-8-sig", "utf-16"):
        gives(record | {"id": game}, "passed", "Every move is the same", encoding=encoding)

    site.shell("from accounts.erasure import erase; erase(User.objects.get(username='BOB'))")
    gives(record, "passed", "could not be compared: BOB.")
    gives(record | {"seats": record["seats"][::-1]}, "failed", "in seat 1.")
    gives(with_move(5, by="ANA"), "failed", "differ first at move 5.")

    page.route("**/record.json", lambda route: route.abort())
    choose_file(page, "true.json", json.dumps(record))
    verdict_is(page, "unchecked", "could not be loaded")


def test_a_record_downloaded_in_another_language_is_the_same_record(site, new_page):
    page = new_page(360)
    page.goto("/bones/")
    page.locator("main form .primary").first.click()
    page.wait_for_selector("#table")
    finish_on(site, 1)
    page.goto("/games/1/check/")
    record = page.evaluate("""fetch("../record.json", { headers: { "Accept-Language": "fr" } })
        .then((response) => response.json())""")
    assert record["seats"][0] == {"name": "Vous"}
    choose_file(page, "relevé.json", json.dumps(record))
    verdict_is(page, "passed", "Every move is the same")


def test_the_script_agrees_with_python_on_the_dice_and_on_the_order_of_throws(site, new_page):
    ana = site.make_user("ANA")
    finish_on(site, game := begin_on(site, "lemon", ana))
    page = new_page(user=ana)
    page.goto(f"/games/{game}/check/")

    def audits(records):
        return page.evaluate(
            """async (texts) => {
                const { audit } = await import(document.querySelector('[src*="study/check"]').src);
                return texts.map(audit).map((found) => found && {
                    wrong: found.throws.filter(({ wrong }) => wrong).length,
                    impossible: found.impossibleMove,
                    over: found.mayBeOver,
                });
            }""",
            list(map(json.dumps, records)),
        )

    legal, over = [], []
    for line in (line for path in CASES for line in path.read_text().splitlines()):
        with suppress(NotARecord, RefusedMove):
            record = Record.from_json(json.loads(line))
            if not record.rules.options.real_dice:
                over.append(record.replay().position.turn is None)
                legal.append(logged(record))
    assert {record["game"] for record in legal} == {"yams", "lemon", "bones", "house"}
    for record, is_over, found in zip(legal, over, audits(legal), strict=True):
        assert (found["wrong"], found["impossible"]) == (0, 0)
        # Bones is followed without its totals, so any bank may have been the last.
        assert found["over"] == is_over or (record["game"] == "bones" and not is_over)

    for game in ("lemon", "bones"):
        record = logged(play_out(game, ["normal"] * 2, bytes.fromhex(SEED))[0])
        for index in roll_indexes(record)[:12]:
            throw = record["moves"][index]["throw"]
            places = (
                {"seat": 1 - throw["seat"]},
                {"round": throw["round"] + 1},
                {"roll": throw["roll"] + 1},
                {"slots": throw["slots"][1:]},
            )
            moved = audits(from_elsewhere_on_the_tape(record, index, **place) for place in places)
            assert [(found["wrong"], found["impossible"]) for found in moved] == [
                (0, index + 1)
            ] * 4
            (shortened,) = audits([without(record, index)])
            assert shortened["impossible"] or (game == "lemon" and throw["roll"] > 1)

    nonsense = [None, 7, [], {"move": "constructor"}, {"move": "roll", "throw": {"faces": 1}}]
    found = audits(record | {"moves": [move]} for move in nonsense)
    assert [one["impossible"] for one in found] == [1] * len(nonsense)
    assert audits([None, record | {"game": "toString"}, record | {"seed": "5eed"}]) == [None] * 3
