"""The table's own certificate. A browser lends its camera only to a page that came over HTTPS.

A phone has to get past a warning for each new certificate, so one is kept for as long as it will do.
"""

import contextlib
import ipaddress
import logging
import ssl
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from kismet_table.engine.errors import KismetError
from kismet_table.engine.files import write_whole
from kismet_table.webui.addresses import LOCAL_NAMES, bare_address

log = logging.getLogger(__name__)

LIFE = timedelta(days=800)  # iOS takes at most 825
SLOW_CLOCKS = timedelta(days=2)
SPARE = timedelta(days=7)  # renewed this early at a start, so that it seldom ends in mid-game
MOST_ADDRESSES = 16

IPAddress = ipaddress.IPv4Address | ipaddress.IPv6Address


class NoCertificate(KismetError):
    """It cannot be saved, so the secure port cannot answer."""


class Certificate:
    def __init__(
        self,
        file: Path,
        hosts: Callable[[], Iterable[str]] = tuple,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """`file` holds the private key too. `hosts` are this computer's addresses, for a new one to name."""
        self._file, self._hosts, self._now = file, hosts, now
        self._context: ssl.SSLContext | None = None
        self._addresses: list[IPAddress] = []
        self._until = datetime.fromtimestamp(0, UTC)

    def listening_context(self) -> ssl.SSLContext:
        """It takes up the certificate at each handshake, so nothing is loaded or made until a phone comes."""

        def take_up(connection: ssl.SSLObject | ssl.SSLSocket, *_: object) -> int | None:
            try:
                connection.context = self.context_for(next(iter(self._hosts()), "127.0.0.1"))
            except NoCertificate as error:
                log.warning("%s", error)
                return ssl.ALERT_DESCRIPTION_INTERNAL_ERROR
            return None

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.sni_callback = take_up
        return context

    def context_for(self, address: str) -> ssl.SSLContext:
        """With a certificate that is in date, and names this address of ours."""
        wanted, spare = ipaddress.ip_address(bare_address(address)), timedelta()
        if self._context is None:
            with contextlib.suppress(OSError, ValueError):  # missing or damaged
                self._context, spare = self._load(), SPARE
        # One that has yet to begin is kept: a Pi's clock may be behind, and phones have accepted this one.
        in_date = self._now() < self._until - spare
        if not (self._context and in_date and wanted in self._addresses):
            self._context = self._renew(wanted)
        return self._context

    def _load(self) -> ssl.SSLContext:
        from cryptography import x509  # here, because most evenings need no certificate

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._file, password="")
        certificate = x509.load_pem_x509_certificate(self._file.read_bytes())
        self._addresses = [
            name.value
            for extension in certificate.extensions
            if isinstance(extension.value, x509.SubjectAlternativeName)
            for name in extension.value
            if isinstance(name.value, IPAddress)
        ]
        self._until = certificate.not_valid_after_utc
        self._file.chmod(0o600)  # a copy of the folder may have lost that
        return context

    def _renew(self, wanted: IPAddress) -> ssl.SSLContext:
        """Earlier addresses stay in it, for a laptop that goes back and forth between two homes."""
        known = [wanted, ipaddress.ip_address("127.0.0.1"), *map(ipaddress.ip_address, self._hosts())]
        addresses = list(dict.fromkeys([*known, *self._addresses]))[:MOST_ADDRESSES]
        try:
            write_whole(self._file, _self_signed(addresses, self._now() - SLOW_CLOCKS))
            return self._load()
        except OSError as error:
            raise NoCertificate(
                f"A phone cannot film, because {self._file} cannot be saved ({error.strerror})."
            ) from None


def _self_signed(addresses: list[IPAddress], since: datetime) -> bytes:
    """The private key and the certificate, as PEM. It is no authority, so it can vouch for nothing else."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Kismet Table")])
    hosts = [*map(x509.IPAddress, addresses), *map(x509.DNSName, ("localhost", *LOCAL_NAMES))]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(since + LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)
