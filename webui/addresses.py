"""Where other devices can reach this computer. It lists the interfaces, and sends nothing to find out."""

import ipaddress
import re

import ifaddr

from kismet_table.webui.peers import is_loopback

EVERY_INTERFACE = ("0.0.0.0", "::")
# Containers, virtual machines and VPNs have private addresses too, which no tablet can reach.
VIRTUAL = re.compile(r"docker|^br-|bridge|veth|virbr|vmnet|vbox|virtual|tun|^tap|^wg|^zt|tailscale|vpn", re.I)


def network_addresses(host: str, port: int) -> list[str]:
    """For a server listening there, with the likeliest to be the home network first."""
    hosts = _interfaces() if host in EVERY_INTERFACE else [host]
    return [_url(each, port) for each in hosts if not is_loopback(each)]


def laptop_address(host: str, port: int) -> str | None:
    """The address that needs no key, if the server listens on it."""
    if host in EVERY_INTERFACE:
        return _url("127.0.0.1", port)
    return _url(host, port) if is_loopback(host) else None


def _interfaces() -> list[str]:
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # an IPv6 address is a tuple
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private, not str(each[1]).startswith("192.168.")))
    return [str(address) for _, address in found if not address.is_link_local]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
