"""Tells the laptop that runs the table from the other devices."""

import ipaddress
from urllib.parse import urlsplit

from flask import abort, request


def from_laptop() -> bool:
    """The peer alone is not enough: another site's name can be pointed at 127.0.0.1."""
    return is_loopback(request.remote_addr or "") and is_loopback(asked_host())


def asked_host() -> str:
    """The name or address by which this device reached the table."""
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        return ""


def require_laptop(action: str) -> None:
    """`action` finishes the sentence "Only the computer that runs the table may ..."."""
    if not from_laptop():
        abort(403, f"Only the computer that runs the table may {action}.")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(bare_address(host)).is_loopback
    except ValueError:
        return host == "localhost"


def bare_address(address: str) -> str:
    """Less what a socket that listens on both kinds of address adds to it."""
    return address.removeprefix("::ffff:").partition("%")[0]
