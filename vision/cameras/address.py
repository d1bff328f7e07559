"""A network camera's address as people type it, with its secrets kept apart from what may be shown."""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, quote, unquote, urlsplit

from kismet_table.vision.cameras.camera import CameraError

SCHEMES = ("http", "https", "rtsp")
SURELY_A_HOST = re.compile(r"\d+(\.\d+){3}|.*:.*|.*\.local|localhost")  # and no part of a login
IN_A_QUERY = re.compile(r"/[^?@]*\?[^@=]*=")  # what comes before the @ of /video?user=ann@example.com
MALFORMED = "A camera's address looks like http://HOST:PORT/PATH, or starts with rtsp://."
TWO_WAYS = (
    "That address can be read in two ways. Write @ as %40 except before the host, "
    "and in a password write / as %2F, ? as %3F and # as %23."
)


@dataclass(frozen=True, slots=True)
class StreamAddress:
    parts: SplitResult  # with no login in them
    login: tuple[str, str] | None

    @classmethod
    def parse(cls, url: str) -> "StreamAddress":
        """A password may hold any character, so the login runs to the last @ unless the host ends sooner."""
        scheme, _, rest = url.strip().partition("://")
        authority, tail = re.split(r"(?=[/?#])|$", rest, maxsplit=1)
        if "@" in tail and not _ends_at_host(scheme, authority, tail):
            authority, tail = rest, ""
        login, at, host = authority.rpartition("@")
        if not (parts := _split(f"{scheme}://{host}{tail}")):
            raise CameraError(MALFORMED)
        user, _, password = login.partition(":")
        return cls(parts, (unquote(user), unquote(password)) if at else None)

    @property
    def host(self) -> str:
        """With its port."""
        return self.parts.netloc

    @property
    def public(self) -> str:
        """For every device to see. A password may also stand in the query, or in the path as NAME=VALUE."""
        return f"{self.parts.scheme}://{self.host}{re.split(r'[^/]*=', self.parts.path)[0]}"

    @property
    def with_login(self) -> str:
        """Escaped as the standard wants it."""
        login = ":".join(quote(each, safe="") for each in self.login) + "@" if self.login else ""
        return self.parts._replace(netloc=login + self.host).geturl()


def _ends_at_host(scheme: str, authority: str, tail: str) -> bool:
    """Or else `authority` is only the start of a login, as ann:12 is in ann:12/pw@host."""
    if ":" not in authority:
        return True
    parts = _split(f"{scheme}://{authority.rpartition('@')[2]}")
    host = parts.hostname if parts else None
    if host and (SURELY_A_HOST.fullmatch(host) or IN_A_QUERY.match(tail)):
        return True
    if host and "." in host:
        raise CameraError(TWO_WAYS)
    return False


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in SCHEMES and parts.hostname and parts.port != 0 else None
    except ValueError:
        return None
