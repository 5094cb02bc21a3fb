"""What pages get of static/js and static/css. `npm test` compares it with a fresh build."""

import re
import shutil

from django.contrib.staticfiles import finders

from tests.support import ROOT
from yams_site.bundles import why_stale
from yams_site.themes import THEMES


def test_a_source_that_changed_since_the_build_is_named(tmp_path):
    static = shutil.copytree(ROOT / "static", tmp_path / "static")
    assert why_stale(static) is None
    with open(static / "js/table/page.js", "a") as script:
        script.write("// edited\n")
    assert re.search(r"older than static/js/table/page\.js\. Run .*npm run", why_stale(static))
    for sources in ("js", "css"):  # as in a wheel
        shutil.rmtree(static / sources)
    assert why_stale(static) is None


def test_every_file_that_a_template_names_is_served_and_no_source_is():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    text = "".join(path.read_text("utf-8") for path in templates)
    named = set(re.findall(r"""static[ (]["']([^"']+\.\w+)["']""", text))
    assert {"js/table.js", "css/table-bones.css", "img/icon.svg"} <= named
    named |= {f"css/site-{theme}.css" for theme in THEMES}
    assert [name for name in named if not finders.find(name)] == []
    assert not finders.find("js/morph.js")
    assert not finders.find("css/table.css")


def test_the_dice_check_can_be_read():
    script = (ROOT / "static/built/js/study/check.js").read_text("utf-8")
    assert "function face(seed, place) {\n" in script


def test_a_first_visit_needs_one_stylesheet_and_one_script_beside_those_of_every_page(client, db):
    assert sorted(re.findall(r"/static/((?:css|js)/[^\"]+)", client.get("/demo/").text)) == [
        "css/site.css",
        "css/table-each.css",
        "js/site.js",
        "js/table.js",
    ]
