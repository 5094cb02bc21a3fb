def nests_deeper(value: object, levels: int) -> bool:
    """Whether parsed JSON has more levels of lists and objects than this."""
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(nests_deeper(each, levels - 1) for each in inner)
