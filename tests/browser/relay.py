"""A network that can fail, between a browser and the test's server."""

import socket
import threading
from contextlib import suppress


class Relay:
    """It stands for the server in a `Person`."""

    def __init__(self, server):
        self._server, self._sockets, self._is_cut = server, [], False
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._door.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._is_cut = True
        while self._sockets:
            _end(self._sockets.pop())

    def mend(self):
        self._is_cut = False

    def close(self):
        self.cut()
        _end(self._door)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._door.accept()
                if self._is_cut:
                    _end(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._server.port))
                self._sockets += near, far
                for ends in (near, far), (far, near):
                    threading.Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _end(sink)


def _end(one):
    with suppress(OSError):
        one.shutdown(socket.SHUT_RDWR)
    one.close()
