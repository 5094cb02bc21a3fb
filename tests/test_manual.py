"""The manual's pages lead to each other, and the code points only at pages that exist."""

import re

import pytest

from tests.support import ROOT
from tests.support.manual import section
from yams_site.periodic import INTERVALS

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.is_file() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_leads_to_every_page():
    assert {ROOT / link for link in links(ROOT / "README.md")} >= set(MANUAL)


def test_the_code_names_only_pages_that_exist():
    packages = [marker.parent for marker in ROOT.glob("*/__init__.py")]
    folders = [*packages, *(ROOT / name for name in ("deploy", "scripts", "templates"))]
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    texts = (path.read_bytes() for path in files if path.suffix != ".pyc")
    named = {name.decode() for text in texts for name in re.findall(rb"docs/[\w-]+\.md", text)}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()


def test_the_reference_names_every_command_that_the_server_runs_by_itself():
    listed = section("reference", "The server")
    assert [command for command in INTERVALS if f"`{command}`" not in listed] == []
