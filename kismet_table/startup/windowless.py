"""Running from an icon, with no terminal: errors go to a log, and a failure to start goes to the browser."""

import contextlib
import os
import threading
import traceback
import webbrowser
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click

from kismet_table import home
from kismet_table.engine.errors import KismetError

LOG_FILE = "table.log"
LONGEST_LOG = 1_000_000  # bytes
BROWSER_PATIENCE = 60.0  # seconds


@contextlib.contextmanager
def windowless() -> Iterator[None]:
    """What is printed is dropped, because the banner holds the family's key."""
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.ExitStack() as logging,
    ):
        logging.enter_context(contextlib.redirect_stderr(nowhere))
        with contextlib.suppress(OSError):  # the table itself will say what is wrong with its folder
            log = home.home() / LOG_FILE
            log.parent.mkdir(parents=True, exist_ok=True)
            mode = "w" if log.exists() and log.stat().st_size > LONGEST_LOG else "a"
            opened = logging.enter_context(log.open(mode, buffering=1, encoding="utf-8", errors="replace"))
            logging.enter_context(contextlib.redirect_stderr(opened))
        try:
            yield
        except Exception as error:
            cause = _cause(error)
            click.echo(cause, err=True)
            _tell_in_browser(f"Kismet Table could not start.\n\n{cause}\n")
            raise SystemExit(1) from None


def _cause(error: Exception) -> str:
    if isinstance(error, KismetError | click.ClickException):
        return str(error)
    if isinstance(error, ImportError):
        return f"A part of it is missing ({error}). Install it again, or run `python3 run.py` in its folder."
    return traceback.format_exc()


def _tell_in_browser(text: str) -> None:
    """Served and not saved, because a sandboxed browser may not read our files."""
    told = threading.Event()

    class Explanation(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode(errors="replace"))
            told.set()

    with ThreadingHTTPServer(("127.0.0.1", 0), Explanation) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        told.wait(BROWSER_PATIENCE)
        server.shutdown()
