"""The pocket pad's messages of format 1, and a web host for its folder."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Anna, Bram and Zoë play 1, 2 and 3 cards. By the SECOND message Zoë's first bid was corrected, and
# by the LAST Bram had a penalty. ASIDE is another phone that went on from the FIRST.
_FIXTURE = Path(__file__).with_name("fixtures") / "pocket-version-1.txt"
BEGUN, FIRST, SECOND, LAST, ASIDE, UNUSUAL = _FIXTURE.read_text("utf-8").strip().split("\n---\n")
FINAL = {"Anna": 12 + 10 + 12, "Bram": 10 + 14 - 4 - 2, "Zoë": 10 - 2 + 14}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, port=0):
    """Serve a folder on loopback, and give its address. After the block there is no network."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
