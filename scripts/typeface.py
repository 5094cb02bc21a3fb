"""Cuts the site's typeface out of npm's @fontsource-variable/nunito.

    npm pack @fontsource-variable/nunito && tar xzf fontsource-variable-nunito-*.tgz
    uv run --no-project --with fonttools --with brotli scripts/typeface.py package

The characters here must match the unicode-range of each @font-face in static/css/site.css.
"""

import shutil
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib import instancer

FONTS = Path(__file__).resolve().parent.parent / "static" / "fonts"
WEIGHTS = (500, 800)
ASCII = "".join(map(chr, range(0x20, 0x7F)))
ACCENTED = "àâäáãåæçèéêëîïíìñôöóòõøœùûüúÿ"
CUTS = {
    "latin": ASCII + ACCENTED + ACCENTED.upper() + "ß\xa0«»‘’“”„–—…·×−€£°",
    "latin-ext": "ăĂșȘțȚşŞţŢŸ",
}


def cut(source: Path, characters: str, target: Path) -> None:
    font = TTFont(source)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    subsetter.populate(text=characters)
    subsetter.subset(font)
    instancer.instantiateVariableFont(font, {"wght": WEIGHTS}).save(target)


if __name__ == "__main__":
    package = Path(sys.argv[1])
    for name, characters in CUTS.items():
        source = package / "files" / f"nunito-{name}-wght-normal.woff2"
        cut(source, characters, FONTS / f"nunito-{name}.woff2")
    shutil.copy(package / "LICENSE", FONTS / "LICENSE.txt")
