from django.utils.translation import gettext as _

# The fractions that people say, besides one in so many.
FRACTIONS = ((2, 5), (3, 5), (2, 3), (3, 4), (4, 5), (9, 10))
NEARLY_ALWAYS = 0.95


def how_often(chance: float) -> str:
    """A chance above 0 as people say it: "about 1 time in 3"."""
    if chance >= NEARLY_ALWAYS:
        return _("nearly every time")
    candidates = ((1, max(round(1 / chance), 2)), *FRACTIONS)
    times, tries = min(candidates, key=lambda pair: abs(pair[0] / pair[1] - chance))
    if tries == 2:
        return _("about half the time")
    text = _("about 1 time in %(tries)d") if times == 1 else _("about %(times)d times in %(tries)d")
    return text % {"times": times, "tries": tries}
