"""A SOCKS5 proxy on loopback. Whatever it is asked for, it leads only to the fake Telegram."""

import contextlib
import select
import socket
import socketserver
import threading
from urllib.parse import urlsplit

_NO_LOGIN, _LOGIN = b"\x00", b"\x02"
_BY_NAME = 3


class SocksProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, telegram):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.target = ("127.0.0.1", urlsplit(telegram.url).port)
        self.login = None  # the user and the password that it demands
        self.silent = False  # it accepts connections and says nothing
        self.asked_for = set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.StreamRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError, IndexError):  # the client hung up
            if self.server.silent:
                self.rfile.read()
            elif self._log_in():
                self._connect()

    def _field(self):
        return self.rfile.read(self.rfile.read(1)[0])

    def _log_in(self):
        self.rfile.read(1)
        offered, method = self._field(), _LOGIN if self.server.login else _NO_LOGIN
        self.wfile.write(b"\x05" + (method if method in offered else b"\xff"))
        if method == _NO_LOGIN or method not in offered:
            return method in offered
        self.rfile.read(1)
        right = (self._field().decode(), self._field().decode()) == self.server.login
        self.wfile.write(b"\x01\x00" if right else b"\x01\x01")
        return right

    def _connect(self):
        by_name = self.rfile.read(4)[3] == _BY_NAME
        host = self._field().decode() if by_name else socket.inet_ntoa(self.rfile.read(4))
        self.server.asked_for.add(f"{host}:{int.from_bytes(self.rfile.read(2))}")
        with socket.create_connection(self.server.target) as telegram:
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            other_end = {telegram: self.request, self.request: telegram}
            while True:
                for end in select.select(list(other_end), [], [])[0]:
                    if not (data := end.recv(2**16)):
                        return
                    other_end[end].sendall(data)
