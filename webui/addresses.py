"""Where other devices can reach this computer, and whether a request comes from the computer itself."""

import contextlib
import functools
import ipaddress
import re
import socket
import sys
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr
from flask import abort, request
from werkzeug.datastructures import Headers

EVERY_INTERFACE = ("0.0.0.0", "::")
LOCAL_NAMES = ("kismet-table.local", "kismet-table-2.local", "kismet-table-3.local")
# Containers, virtual machines and VPNs have private addresses too, which no tablet can reach.
VIRTUAL = re.compile(r"docker|^br-|bridge|veth|virbr|vmnet|vbox|virtual", re.I)
TUNNEL = re.compile(r"tun|^tap|^wg|wireguard|^zt|tailscale|vpn", re.I)
FAR_AWAY = ("192.0.2.1", 9)  # reserved for documentation, so only the default route leads there

FIREWALLS = {
    "win32": "In Windows Security > Firewall & network protection > Allow an app through firewall, allow "
    "Python, and make this Wi-Fi a private network.",
    "darwin": "In System Settings > Network > Firewall > Options, allow incoming connections for Python.",
}


@dataclass
class Addresses:
    """Those of a server that listens there. They are looked up each time, since a laptop changes networks."""

    host: str
    port: int
    secure_port: int | None = None
    local_name: str | None = None  # while it is announced
    visited: bool = False  # another device has got through

    @classmethod
    def of(cls, plain: socket.socket, secure: socket.socket | None) -> "Addresses":
        host, port = plain.getsockname()[:2]
        return cls(host, port, secure.getsockname()[1] if secure else None)

    def hosts(self) -> list[str]:
        """With the likeliest to be the home network first."""
        hosts = _interfaces() if self.host in EVERY_INTERFACE else [self.host]
        return [host for host in hosts if not is_loopback(host)]

    def network(self) -> list[str]:
        return [self.plain(host) for host in self.hosts()]

    def laptop(self) -> str | None:
        """The address that needs no key, if the server listens on it."""
        if self.host in EVERY_INTERFACE:
            return self.plain("127.0.0.1")
        return self.plain(self.host) if is_loopback(self.host) else None

    def plain(self, host: str) -> str:
        return _url("http", host, self.port)

    def secure(self, host: str) -> str | None:
        return _url("https", host, self.secure_port) if self.secure_port else None

    def firewall_hint(self) -> str | None:
        if self.visited or not self.hosts():
            return None
        return f"No device has reached the table yet. {self.how_to_get_through()}"

    def how_to_get_through(self) -> str:
        ports = " and ".join(str(port) for port in (self.port, self.secure_port) if port)
        remedy = FIREWALLS.get(sys.platform, f"If this computer has a firewall, let TCP in on {ports}.")
        return f"It must be on the same Wi-Fi, not a guest one. {remedy}"


def _interfaces() -> list[str]:
    routed = _default_route()

    def rank(name: str, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
        tunnel, virtual = bool(TUNNEL.search(name)), bool(VIRTUAL.search(name))
        usual = str(address).startswith("192.168.")
        return tunnel, str(address) != routed, virtual, not address.is_private, not usual

    found = [
        (adapter.nice_name, ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # an IPv6 address is a tuple
    ]
    found.sort(key=lambda each: rank(*each))
    return [str(address) for _, address in found if not address.is_link_local]


def _default_route() -> str | None:
    """Its adapter is up and leads to the router. Connecting a UDP socket picks a route and sends nothing."""
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def from_laptop() -> bool:
    return is_laptop(request.remote_addr or "", request.headers)


def is_laptop(peer: str, headers: Headers) -> bool:
    """The peer alone is not enough: another site's name can be pointed at 127.0.0.1."""
    return is_loopback(peer) and is_loopback(asked_host(headers))


def asked_host(headers: Headers) -> str:
    """The name or address by which a device reached the table."""
    try:
        return urlsplit(f"//{headers.get('Host', '')}").hostname or ""
    except ValueError:
        return ""


def require_laptop(action: str) -> None:
    """`action` finishes the sentence "Only the computer that runs the table may ..."."""
    if not from_laptop():
        abort(403, f"Only the computer that runs the table may {action}.")


@functools.lru_cache(maxsize=64)  # each request asks several times
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(bare_address(host)).is_loopback
    except ValueError:
        return host == "localhost"


def bare_address(address: str) -> str:
    """Less what a socket that listens on both kinds of address adds to it."""
    return address.removeprefix("::ffff:").partition("%")[0]
