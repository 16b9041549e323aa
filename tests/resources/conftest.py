import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMPLIFIER_RESOURCES", str(tmp_path / "resources"))
    return tmp_path / "resources"


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def serve(monkeypatch):
    """Serve bytes on loopback and return their address. `missing` bytes are promised, not sent."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body, status, missing = answers[self.path]
            self.send_response(status)
            self.send_header("Content-Length", str(len(body) + missing))
            self.end_headers()
            self.wfile.write(body)

    def serve(body, name="file", status=200, missing=0):
        answers[f"/{name}"] = body, status, missing
        return f"http://127.0.0.1:{server.server_port}/{name}"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield serve
        server.shutdown()
