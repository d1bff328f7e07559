"""Tells the laptop that runs the table from the other devices."""

import ipaddress
from urllib.parse import urlsplit

from flask import abort, request


def from_laptop() -> bool:
    """The peer alone is not enough: another site's name can be pointed at 127.0.0.1."""
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return False
    return is_loopback(request.remote_addr or "") and is_loopback(host or "")


def require_laptop(action: str) -> None:
    """`action` finishes the sentence "Only the computer that runs the table may ..."."""
    if not from_laptop():
        abort(403, f"Only the computer that runs the table may {action}.")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback
