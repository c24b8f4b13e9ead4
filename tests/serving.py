"""Helpers for tests of built sites."""

import threading
from contextlib import contextmanager


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()
