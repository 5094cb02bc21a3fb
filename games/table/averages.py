"""An average as a page shows it."""


def whole_average(total: int, count: int) -> int:
    """A half goes up, as people expect, where `round` would take it to the even number."""
    return (2 * total + count) // (2 * count)
