"""How students find the teacher's laptop."""

import socket
from ipaddress import ip_address

import psutil
import segno

# Docker's and virtual machines' networks lead to no student.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(VIRTUAL), ip_address(each.address).is_link_local, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
    ]
    return [address for *_, address in sorted(found) if not ip_address(address).is_loopback]


def join_link(address: str, code: str) -> str:
    """The address of the lessons, with the class's code."""
    return f"{address}?class={code}"


def qr_code(address: str) -> str:
    """A picture of an address, as a data URI."""
    return str(segno.make_qr(address).svg_data_uri(scale=8, border=2, light="white"))
