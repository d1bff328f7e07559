"""A network camera on loopback, whose user is ann."""

import base64
import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

from tests.vision.cameras.fakes import jpeg_of, view_of


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        if camera.asleep.is_set():
            self.send_error(503)
        elif not self.lets_in():
            digest = f'Digest realm="cam", nonce="n", qop="auth", algorithm={camera.digest}'
            self.begin("text/html", 401, {"WWW-Authenticate": digest if camera.digest else "Basic"})
        elif self.path == "/":
            self.begin("text/html")
        elif self.path == "/moved":
            self.begin("text/html", 302, {"Location": "/video"})
        elif self.path.startswith("/shot."):
            self.begin("image/png" if self.path.endswith("png") else "image/jpeg")
            self.wfile.write(jpeg_of(camera.view))
        elif self.path == "/bare":  # as RTSP is, this is left to FFmpeg
            self.begin("video/x-motion-jpeg")
            self.film(lambda jpeg: jpeg)
        else:
            self.begin("multipart/x-mixed-replace; boundary=frame")
            part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"
            self.film(lambda jpeg: part % (len(jpeg), jpeg))

    def lets_in(self):
        password, digest = self.server.password, self.server.digest
        way, _, given = self.headers.get("Authorization", "").partition(" ")
        self.server.ways.add(way)
        if not digest:
            return password is None or base64.b64decode(given).decode() == f"ann:{password}"
        if way != "Digest":
            return False

        def hashed(*parts):
            return hashlib.new(digest.replace("-", ""), ":".join(parts).encode()).hexdigest()

        said = parse_keqv_list(parse_http_list(given))
        secret, asked = hashed("ann", "cam", password), hashed("GET", self.path)
        return said["response"] == hashed(secret, "n", said["nc"], said["cnonce"], "auth", asked)

    def film(self, wrapped):
        with contextlib.suppress(OSError):
            while not self.server.asleep.wait(0.005):
                self.wfile.write(wrapped(jpeg_of(self.server.view)))

    def begin(self, kind, status=200, headers=()):
        self.send_response(status)
        for header in {"Content-Type": kind, **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def ip_camera():
    """Set its `password` to lock it, and `digest` to the name of a hash for that kind of login."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as camera:
        camera.asleep, camera.view = threading.Event(), view_of(3)
        camera.password, camera.digest, camera.ways = None, None, set()
        camera.host = f"127.0.0.1:{camera.server_port}"
        camera.url = f"http://{camera.host}/video"
        threading.Thread(target=camera.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield camera
        finally:
            camera.asleep.set()
            camera.shutdown()
