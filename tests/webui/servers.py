"""An app behind the real server, on two loopback ports."""

import http.client
import json
import socket
import ssl
from contextlib import ExitStack, closing, contextmanager

from kismet_table.startup.supervisor import Supervisor
from kismet_table.webui.certificate import Certificate
from kismet_table.webui.ports import listening
from kismet_table.webui.server import WebServer
from tests.waiting import PATIENCE


class Ports:
    def __init__(self, plain, secure, opened):
        self.plain, self.secure, self._opened = plain, secure, opened

    def link(self, secure=False):
        if secure:
            trust = ssl.create_default_context(cadata=ssl.get_server_certificate(("127.0.0.1", self.secure)))
            trust.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
            link = http.client.HTTPSConnection("127.0.0.1", self.secure, timeout=PATIENCE, context=trust)
        else:
            link = http.client.HTTPConnection("127.0.0.1", self.plain, timeout=PATIENCE)
        return self._opened.enter_context(closing(link))

    def ask(self, path="/", body=None, secure=False, **headers):
        with closing(self.link(secure)) as link:
            link.request("GET" if body is None else "POST", path, body, headers)
            answer = link.getresponse()
            return answer.status, json.load(answer)

    def stall(self, sent=b"", secure=False):
        stalled = socket.create_connection(("127.0.0.1", self.secure if secure else self.plain), PATIENCE)
        stalled.sendall(sent)
        return self._opened.enter_context(stalled)


@contextmanager
def serving(app, key, folder):
    faults = []
    supervisor = Supervisor(lambda _, fault: faults.append(fault))
    with ExitStack() as opened:
        plain, secure = opened.enter_context(listening("127.0.0.1", 0, 0))
        certificate = Certificate(folder / "certificate.pem")
        supervisor.start("server", WebServer(app, key, plain, (secure, certificate)).run)
        opened.callback(supervisor.stop, patience=PATIENCE)
        yield Ports(plain.getsockname()[1], secure.getsockname()[1], opened)
    assert faults == []
