"""Every theme has every colour, every colour comes from a theme, and all text can be read."""

import math
import re
from itertools import combinations, product
from pathlib import Path

import pytest

from yams_site.themes import THEMES

ROOT = Path(__file__).parent.parent
THEME_FOLDER = ROOT / "static/css/themes"
# The admin wears Django's own colours, not a theme's.
STYLESHEETS = sorted(
    path
    for path in (ROOT / "static/css").rglob("*.css")
    if path.parent != THEME_FOLDER and not path.name.startswith("admin")
)

BACKGROUNDS = ["page", "surface", "surface-2", "accent-soft", "lemon-soft"]
VERDICTS = ["good", "warn", "bad", "gain", "loss"]
SEATS = [f"seat-{number}" for number in range(8)]
TEXT_PAIRS = [
    *product(["text", "text-soft", "link"], BACKGROUNDS),
    *((f"on-{name}", name) for name in ["accent", "felt", "gold", "lemon"]),
    ("gold", "felt"),
    ("pip", "die"),
    *((name, f"{name}-soft") for name in VERDICTS),
    *product([*VERDICTS, *SEATS], ["surface", "page"]),
    *((f"on-{seat}", seat) for seat in SEATS),
    *((fore, f"{seat}-soft") for seat in SEATS for fore in ("text", "text-soft", seat)),
]
GRAPHIC_PAIRS = [
    *((f"series-{number}", "surface") for number in range(1, 5)),
    *product(["focus", "line-strong"], ["surface", "page"]),
]

NAMED_COLOURS = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
    brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan
    firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green
    greenyellow grey honeydew hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen
    lemonchiffon lime limegreen linen magenta maroon midnightblue mintcream mistyrose moccasin
    navajowhite navy oldlace olive olivedrab orange orangered orchid papayawhip peachpuff peru pink
    plum powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen steelblue
    tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
"""
SHADES = "(?:dark|deep|dim|dodger|light|medium|pale)[a-z]{3,}"
COLOUR = re.compile(
    r"#[0-9a-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?lab|(?:ok)?lch|color)\("
    rf"|(?<![\w-])(?:{'|'.join(NAMED_COLOURS.split())}|{SHADES})(?![\w(-])",
    re.IGNORECASE,
)


def declarations(css):
    bare = re.sub(r"/\*.*?\*/|\"[^\"]*\"|'[^']*'|url\([^)]*\)", "", css, flags=re.DOTALL)
    return re.findall(r"([\w-]+)\s*:\s*([^;{}]+)(?=[;}])", bare)


def hard_coded_colours(css):
    return [
        colour
        for name, value in declarations(css)
        if not name.startswith(("animation", "grid"))
        for colour in COLOUR.findall(value)
    ]


def variables(path):
    found = declarations(path.read_text("utf-8"))
    return {name[2:]: value.strip() for name, value in found if name.startswith("--")}


def colours(theme):
    return variables(THEME_FOLDER / f"{theme}.css")


def light_of(colour):
    channels = (byte / 255 for byte in bytes.fromhex(colour.removeprefix("#")))
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def without_green_cones(light):
    """Viénot, Brettel and Mollon's model of the commonest colour blindness."""
    red, green, blue = light
    yellow = 0.29275 * red + 0.70725 * green
    return yellow, yellow, max(0, blue + 0.02234 * (green - red))


def oklab(light):
    def times(matrix, vector):
        return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]

    cones = times([(0.412, 0.536, 0.051), (0.212, 0.681, 0.107), (0.088, 0.282, 0.630)], light)
    axes = [(0.210, 0.794, -0.004), (1.978, -2.429, 0.451), (0.026, 0.783, -0.809)]
    return times(axes, [math.cbrt(cone) for cone in cones])


def luminance(colour):
    red, green, blue = light_of(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_five_themes_on_offer_are_the_five_stylesheets():
    files = {path.stem for path in THEME_FOLDER.glob("*.css")}
    assert files == set(THEMES) == {"light", "dark", "kids", "ocean", "sunset"}


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_every_colour_that_another_has(theme):
    assert set(colours(theme)) == {name for other in THEMES for name in colours(other)}


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_every_variable_that_a_stylesheet_uses_and_none_sets(theme):
    known = set(colours(theme)).union(*map(variables, STYLESHEETS))
    for script in (ROOT / "static/js").rglob("*.js"):
        known.update(re.findall(r"setProperty\(\s*[\"']--([\w-]+)", script.read_text("utf-8")))
    # A variable with a fallback is an optional knob, such as the size of a die.
    missing = {
        (path.name, name)
        for path in STYLESHEETS
        for name in re.findall(r"var\(\s*--([\w-]+)\s*\)", path.read_text("utf-8"))
        if name not in known
    }
    assert missing == set()


@pytest.mark.parametrize("path", STYLESHEETS, ids=lambda path: path.name)
def test_no_stylesheet_outside_the_themes_names_a_colour(path):
    assert hard_coded_colours(path.read_text("utf-8")) == []


@pytest.mark.parametrize("colour", ["#FFF", "#00000066", "rgb(0 0 0)", "White", "darkred"])
def test_a_hard_coded_colour_is_noticed(colour):
    assert hard_coded_colours(f"a:hover {{ margin: 0; border: 1px solid {colour} }}")


def test_selectors_variables_and_comments_are_not_taken_for_colours():
    css = "a:hover #face, .red { /* color: red; */ white-space: pre; color: var(--on-gold); }"
    assert hard_coded_colours(css) == []


def test_contrast_is_measured_as_wcag_defines_it():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#777777") == pytest.approx(4.48, abs=0.005)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("pairs", "least"), [(TEXT_PAIRS, 4.5), (GRAPHIC_PAIRS, 3)], ids=["text", "graphics"]
)
def test_colours_stand_out_from_their_backgrounds_by_wcag_aa(theme, pairs, least):
    palette = colours(theme)
    ratios = {(fore, back): contrast(palette[fore], palette[back]) for fore, back in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


# In OKLab, a distance of about 0.02 can just be seen.


@pytest.mark.parametrize("theme", THEMES)
def test_a_loss_never_looks_like_a_gain_even_to_the_colour_blind(theme):
    pair = [light_of(colours(theme)[name]) for name in ("gain", "loss")]
    assert math.dist(*map(oklab, pair)) > 0.2
    assert math.dist(*map(oklab, map(without_green_cones, pair))) > 0.07


@pytest.mark.parametrize("theme", THEMES)
def test_no_two_seats_share_a_colour(theme):
    places = {seat: oklab(light_of(colours(theme)[seat])) for seat in SEATS}
    close = [(a, b) for a, b in combinations(SEATS, 2) if math.dist(places[a], places[b]) < 0.08]
    assert close == []
