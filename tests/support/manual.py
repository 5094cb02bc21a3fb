"""Reading the manual, for the tests that hold it to the code."""

from tests.support import ROOT


def section(page, heading):
    """The text under a second-level heading, with its subsections."""
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
