"""`serve`: listening on an address, and running the app there until Ctrl-C."""

import contextlib
import os
import socket
import sys
import threading
import webbrowser
from typing import Any

import uvicorn

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import whole_number
from quiltsolve.native import compiling
from quiltsolve.web.app import new_app
from quiltsolve.web.guard import EVERY_ADDRESS
from quiltsolve.web.searches import Searches


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. On `::` it takes IPv4 too."""

    def refusal(cause: str) -> InputError:
        return InputError(
            f"cannot listen on {quoted(host)}, port {port}: {cause}; try another --host or --port"
        )

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Resolved apart from binding: on macOS the resolver's error numbers are also those of other errors.
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][-1]
    except (OSError, ValueError):
        raise refusal("no such address") from None
    try:
        listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        raise refusal(os.strerror(error.errno) if error.errno else str(error)) from None
    except ValueError:
        raise refusal("this machine has no IPv6") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, host: str, searches: Searches) -> None:
        app = new_app(host, searches)
        super().__init__(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2))
        self._searches = searches

    def handle_exit(self, sig: int, frame: Any) -> None:
        if compiling.in_progress():  # LLVM cannot be stopped, and the server holds nothing to lose
            os._exit(0)
        self._searches.stop_all()
        super().handle_exit(sig, frame)


def serve(host: str, port: int, open_browser: bool) -> None:
    if not host.strip():
        raise InputError("the host is empty; give an address such as 127.0.0.1")
    listener, searches = listen(host, whole_number(port, "the port", 0, 65535)), Searches()
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    server = _Server(host, searches)
    print(f"The page is at {address} (Ctrl-C stops it)", flush=True)
    if host in EVERY_ADDRESS:
        print("Anyone who can reach this machine can use it.", file=sys.stderr)
    threading.Thread(target=searches.warm_up, daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
