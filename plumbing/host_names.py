"""From where a host name can be reached."""

from ipaddress import ip_address
from urllib.parse import urlsplit

AT_HOME = {"arpa", "home", "internal", "invalid", "lan", "local", "localdomain", "localhost"}


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:  # Django takes any hex digits between a Host's brackets
        return ""


def is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def is_public_name(host: str) -> bool:
    """Whether it is a name, and not one that only a home network knows."""
    below, _, top = host.lower().rpartition(".")
    return bool(below) and top[:1].isalpha() and top not in AT_HOME
