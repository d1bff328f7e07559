"""What `serve` prints: how to reach the table, and what to try when nobody does."""

import contextlib
import io
import sys
import time

import click
import segno

from kismet_table.startup.housekeeping import Chore
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.joining import FILMING_PAGE

HINT_AFTER = 90.0  # seconds


class Banner:
    def __init__(self, addresses: Addresses, key: FamilyKey, *, for_phone: bool = False) -> None:
        """`for_phone` gives the phone's link a QR code of its own."""
        self._addresses, self._key, self._for_phone = addresses, key, for_phone
        if sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()  # or it prints the QR code's colors as raw codes

    def show(self, news: str = "Kismet Table is running.") -> None:
        click.secho(f"{news} Ctrl-C stops it.\n", bold=True)
        if network := self._addresses.network():
            self._invite(*network)
        else:
            click.echo("Other devices cannot join: the table is not on a network.")
        if laptop := self._addresses.laptop():
            click.echo(f"On this computer, open  {laptop}")

    def show_new_key(self) -> None:
        with contextlib.suppress(OSError):  # the reset stands even if the terminal is gone
            click.clear()
            self.show("The key was reset, and earlier codes no longer work. Kismet Table is running.")

    def hint_if_nobody_comes(self) -> Chore:
        due = time.monotonic() + HINT_AFTER
        while time.monotonic() < due:
            yield
        if hint := self._addresses.firewall_hint():
            with contextlib.suppress(OSError):
                click.echo(f"\n{hint}")

    def _invite(self, address: str, *others: str) -> None:
        key = self._key
        self._print_qr(key.link(address))
        click.echo(f"On a tablet, scan the QR code or open  {key.link(address)}")
        click.echo(f"Or open  {address}  and type the code  {key.code}")
        if others:
            click.echo(f"If that address does not answer, try  {'  '.join(others)}")
        if self._addresses.secure_port:
            if self._for_phone:
                click.echo()
                self._print_qr(key.link(address, FILMING_PAGE))
            how = "scan this code or open" if self._for_phone else "open"
            click.echo(f"On a phone that is to be the camera, {how}  {key.link(address, FILMING_PAGE)}")

    def _print_qr(self, link: str) -> None:
        drawing = io.StringIO()
        segno.make_qr(link).terminal(drawing, border=2, compact=True)
        with contextlib.suppress(UnicodeEncodeError):  # an output with no blocks still gets the link
            for row in drawing.getvalue().splitlines():
                # In color, or a light theme would print its negative.
                click.secho(row, fg="bright_white", bg="black")
            click.echo()
