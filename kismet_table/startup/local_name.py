"""Announces the table as kismet-table.local, a name that outlives the address that the router handed out."""

import contextlib
import logging
from collections.abc import Iterator

from kismet_table.startup.housekeeping import Chore
from kismet_table.webui.addresses import LOCAL_NAMES, Addresses

log = logging.getLogger(__name__)

SERVICE = "_http._tcp.local."


def announce(addresses: Addresses) -> Chore:
    """A table that listens only on loopback has no address to announce, and says nothing."""
    while True:
        best = addresses.hosts()[:1]
        with _announced(best[0], addresses.port) if best else contextlib.nullcontext() as name:
            addresses.local_name = name
            while addresses.hosts()[:1] == best:
                yield
            addresses.local_name = None


@contextlib.contextmanager
def _announced(host: str, port: int) -> Iterator[str | None]:
    """The name, or None where the network will not have it. The address serves without."""
    try:
        import zeroconf  # here, because a table on loopback never needs it
    except ImportError:  # there is no wheel of it for some Intel Macs
        yield None
        return
    with contextlib.ExitStack() as opened:
        taken = None
        try:
            responder = opened.enter_context(zeroconf.Zeroconf(interfaces=[host]))
            for name in LOCAL_NAMES:
                title = f"{name.removesuffix('.local')}.{SERVICE}"
                service = zeroconf.ServiceInfo(
                    SERVICE, title, port, server=f"{name}.", parsed_addresses=[host]
                )
                with contextlib.suppress(zeroconf.NonUniqueNameException):  # another table in the house
                    responder.register_service(service)
                    taken = name
                    break
        except (OSError, RuntimeError, ValueError, zeroconf.Error) as error:
            log.info("The table's .local name cannot be announced: %s", error)
        yield taken
