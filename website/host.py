"""Serve a built site on 127.0.0.1 as a static host would, for the tests and the benchmark."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUB_PATH = "/some/course/"


@dataclass
class Host:
    address: str = ""
    sent: list[Path] = field(default_factory=list)
    """Each file that was sent in full."""
    withheld: str = ""
    """A pattern for the names of files to answer with "not found"."""
    knows_wasm: bool = True


@contextmanager
def hosted(site: Path) -> Iterator[Host]:
    host = Host()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            file = super().translate_path(path.removeprefix(SUB_PATH[:-1]))
            withheld = host.withheld and Path(file).match(host.withheld)
            return file if path.startswith(SUB_PATH) and not withheld else str(site / "nothing")

        def guess_type(self, path: str) -> str:
            if path.endswith(".wasm"):
                return "application/wasm" if host.knows_wasm else "application/octet-stream"
            return super().guess_type(path)

        def copyfile(self, source, outputfile) -> None:
            host.sent.append(Path(source.name))
            with suppress(ConnectionError):  # the browser has left the page
                super().copyfile(source, outputfile)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), lambda *request: Handler(*request, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host.address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        try:
            yield host
        finally:
            server.shutdown()
