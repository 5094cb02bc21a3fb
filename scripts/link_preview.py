"""Draws the picture that a messenger shows beside a link for joining, with the site's own styles.

    uv run scripts/link_preview.py

It has no words but the site's name, so that it suits every game and language.
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "static"
DICE = "".join(f'<span class="die f{face}"></span>' for face in (5, 5, 3, 5, 5))
# Some messengers keep only the middle square.
PAGE = f"""<!doctype html>
<link rel="stylesheet" href="{STATIC.as_uri()}/css/themes/light.css">
<link rel="stylesheet" href="{STATIC.as_uri()}/css/site.css">
<div class="felt" style="height: 100vh; flex-direction: column; justify-content: center;
    gap: 50px; border-radius: 0">
  <span class="dice" style="font-size: 102px">{DICE}</span>
  <h1 style="font-size: 170px; line-height: 1">Yams</h1>
</div>"""

if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "picture.html")
        source.write_text(PAGE, "utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.goto(source.as_uri(), wait_until="networkidle")
        page.screenshot(path=STATIC / "img" / "link-preview.png")
