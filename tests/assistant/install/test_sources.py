"""Downloads, from a small hub of our own on the loopback interface."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from emendo import EmendoError
from emendo.install import sources
from emendo.model.bases import Base

DATA = b"weights " * 1000
BASE = Base("tagger", "test/model", "a" * 40, {"model.bin": (len(DATA), hashlib.sha256(DATA).hexdigest())}, 1)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        for header in (("X-Repo-Commit", BASE.revision), ("ETag", '"1"'), ("Content-Length", len(DATA))):
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        self.server.paths.append(self.path)
        self.do_HEAD()
        self.wfile.write(self.server.data)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.data, server.paths = DATA, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield server
        server.shutdown()


def fetch(progress=lambda *_: None):
    return sources.fetch(BASE, progress)["model.bin"]


def test_the_pinned_revision_is_downloaded_once_with_progress(hub):
    seen = []
    assert sources.bytes_to_download(BASE) == len(DATA)
    assert fetch(lambda *progress: seen.append(progress)).read_bytes() == fetch().read_bytes() == DATA
    assert seen[-1] == ("Downloading test/model", len(DATA), len(DATA))
    assert (hub.paths, sources.bytes_to_download(BASE)) == ([f"/test/model/resolve/{BASE.revision}/model.bin"], 0)


def test_a_damaged_download_is_refused_and_then_replaced(hub):
    hub.data = DATA.upper()
    with pytest.raises(EmendoError, match="arrived damaged"):
        fetch()
    hub.data = DATA
    assert fetch().read_bytes() == DATA


def test_a_download_can_be_cancelled(hub):
    def cancel(*_):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        fetch(cancel)
    assert sources.bytes_to_download(BASE) == len(DATA)
