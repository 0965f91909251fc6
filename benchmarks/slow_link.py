"""A relay on 127.0.0.1 that delays traffic, as a distant JupyterHub does."""

import contextlib
import queue
import socket
import socketserver
import threading
import time


def _relay(source, target, delay):
    waiting = queue.SimpleQueue()

    def deliver():
        with contextlib.suppress(OSError):
            while (item := waiting.get())[1]:
                time.sleep(max(0, item[0] - time.monotonic()))
                target.sendall(item[1])
            target.shutdown(socket.SHUT_WR)

    sender = threading.Thread(target=deliver, daemon=True)
    sender.start()
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 18):
            waiting.put((time.monotonic() + delay, data))
    waiting.put((0, b""))
    sender.join()


@contextlib.contextmanager
def slow_link(port, round_trip):
    """Yields a port that leads to `port`, with `round_trip` seconds added."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                for end in (server, self.request):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(
                    target=_relay, args=(self.request, server, round_trip / 2), daemon=True
                ).start()
                _relay(server, self.request, round_trip / 2)

    class Relay(socketserver.ThreadingTCPServer):
        daemon_threads, block_on_close = True, False

    with Relay(("127.0.0.1", 0), Handler) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay.server_address[1]
        relay.shutdown()
