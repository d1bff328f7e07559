"""JPEGs over HTTP: a stream of them, or a snapshot address that is asked again and again.

We read these ourselves: FFmpeg squeezes every frame into the first one's shape, and never says why it failed.
"""

import contextlib
import functools
import ssl
import time
from collections.abc import Iterator

import httpx

from kismet_table.vision.cameras.address import StreamAddress
from kismet_table.vision.cameras.camera import CameraError, LoginRefused
from kismet_table.vision.cameras.jpegs import JpegCapture
from kismet_table.vision.cameras.live import FIRST_FRAME_WITHIN

SNAPSHOT_EVERY = 1 / 20  # seconds, at most
# Httpx lets the last three through from a Digest challenge that it cannot meet.
FAULTS = (httpx.HTTPError, httpx.InvalidURL, KeyError, NotImplementedError, ValueError)


class NotJpegs(CameraError):
    """FFmpeg may still know what it is. Any message says what is wrong if it does not."""


def open_jpegs(address: StreamAddress) -> JpegCapture:
    # No proxy from the environment, since the camera is in the house.
    client = httpx.Client(
        verify=_trust(),
        trust_env=False,
        follow_redirects=True,
        timeout=FIRST_FRAME_WITHIN,
    )
    with contextlib.ExitStack() as unclaimed:
        unclaimed.callback(client.close)
        try:
            answer = _log_in(client, address)
        except FAULTS as error:
            raise NotJpegs(_untrusted(address) if "CERTIFICATE_VERIFY_FAILED" in str(error) else "") from None
        kind = _kind_of(answer)
        if answer.status_code in (401, 403):
            raise LoginRefused(address.host, has_login=address.login is not None)
        if kind.startswith("text/html"):
            raise NotJpegs(f"{address.public} is a web page. Give the address of its video, often /video.")
        if not kind.startswith(("multipart/", "image/")):
            raise NotJpegs
        if not kind.startswith(("multipart/", "image/jp")):
            raise CameraError(f"{address.public} gives a still picture that is no JPEG. Give its video.")
        unclaimed.pop_all()
    chunks = _chunks(client, answer, again=kind.startswith("image/"))
    return JpegCapture(lambda _: next(chunks, b""), client.close)


def _log_in(client: httpx.Client, address: StreamAddress) -> httpx.Response:
    """It asks with no login first, so that a camera which takes Digest is never sent the bare password."""
    answer = client.send(client.build_request("GET", address.parts.geturl()), stream=True)
    if address.login and not _kind_of(answer).startswith(("multipart/", "image/")):
        answer.close()
        digest = "digest" in answer.headers.get("WWW-Authenticate", "").lower()
        client.auth = (httpx.DigestAuth if digest else httpx.BasicAuth)(*address.login)
        answer = client.send(client.build_request("GET", address.parts.geturl()), stream=True)
    return answer


def _kind_of(answer: httpx.Response) -> str:
    return str(answer.headers.get("Content-Type", "")).lower() if answer.is_success else ""


def _chunks(client: httpx.Client, answer: httpx.Response, *, again: bool) -> Iterator[bytes]:
    first = (answer.history or [answer])[0].url
    with contextlib.suppress(*FAULTS):
        due = time.monotonic() + SNAPSHOT_EVERY
        yield from answer.iter_bytes()
        while again:
            time.sleep(max(0.0, due - time.monotonic()))
            due = time.monotonic() + SNAPSHOT_EVERY
            with client.stream("GET", first) as snapshot:
                yield from snapshot.raise_for_status().iter_bytes()


@functools.cache
def _trust() -> ssl.SSLContext:
    """This computer's own list of authorities, to which a household may have added its own."""
    return ssl.create_default_context()


def _untrusted(address: StreamAddress) -> str:
    return (
        f"{address.host} has a certificate that this computer does not trust, probably a self-signed one. "
        "Use the camera's http:// address."
    )
