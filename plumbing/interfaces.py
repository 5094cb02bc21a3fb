"""The addresses at which other devices on this machine's networks reach the site."""

import socket

import psutil

VIRTUAL_INTERFACES = ("docker", "br-", "virbr", "vmnet", "vboxnet")
# A home's own network comes before a VPN's.
LIKELIEST_FIRST = ("192.168.", "10.", "172.", "")

# The port on which this process listens on every interface, if it does.
open_port: int | None = None


def network_addresses() -> list[str]:
    states = psutil.net_if_stats()
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        if name in states and states[name].isup and not name.startswith(VIRTUAL_INTERFACES)
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=lambda ip: [not ip.startswith(start) for start in LIKELIEST_FIRST])


def network_origin() -> str:
    """Empty if no other device can connect. It is read afresh, since a laptop changes networks."""
    addresses = network_addresses() if open_port else []
    return f"http://{addresses[0]}:{open_port}" if addresses else ""
