"""Both launchers beside a user's own Jupyter, and with the habits of Windows."""

import json
import re
import subprocess
import sys
import urllib.request
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

from tests.browser import PATIENCE, running

# A jupyter-client before 8.9 passes the option on to `Popen`, and a zmq without curve is refused.
OLD_CLIENT = """
from jupyter_client.manager import KernelManager as K
if hasattr(K, "transport_encryption"):
    del K.transport_encryption
    K._transport_encryption_policy = lambda self, value=None: "disabled"
    K._async_pre_start_kernel = lambda self, start=K._async_pre_start_kernel, **options: (
        1 / 0 if "transport_encryption" in options else start(self, **options))
"""
NO_CURVE = "import zmq; zmq.has = lambda feature: False"


def launched(first=""):
    code = f"{first}\nfrom boerenstats.cli import main; main()"
    return running("-c", code, "--no-browser", "--port", "0")


def ask(address, path="", data=None):
    url = f"{urljoin(address, path).partition('?')[0]}?{urlsplit(address).query}"
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, data)


def page_config(address, name):
    with ask(address) as answer:
        return re.search(rf'"{name}": "([^"]*)"', answer.read().decode())[1]


@pytest.mark.slow
@pytest.mark.parametrize("lack", [OLD_CLIENT, NO_CURVE], ids=["old client", "no curve"])
def test_a_kernel_starts_where_its_traffic_cannot_be_encrypted(lack):
    with launched(lack) as address:
        assert ask(address, "/api/kernels", b"{}").status == 201


@pytest.mark.slow
def test_the_users_own_jupyter_configuration_is_left_aside(tmp_path, monkeypatch):
    own = {
        "ServerApp": {"preferred_dir": str(tmp_path), "base_url": "/mine/"},
        "FileContentsManager": {"root_dir": str(tmp_path), "preferred_dir": "gone"},
    }
    for name in ("jupyter_config", "jupyter_server_config", "jupyter_lab_config"):
        Path(f"{name}.json").write_text(json.dumps(own))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    with launched() as address:
        assert page_config(address, "baseUrl") == "/"
        assert ask(address, "/api/contents/1-score.ipynb").status == 200


@pytest.mark.slow
def test_the_users_own_theme_is_kept():
    theme = """
import os, pathlib
folder = pathlib.Path(os.environ["JUPYTER_CONFIG_DIR"], "lab/user-settings/@jupyterlab")
(folder / "apputils-extension").mkdir(parents=True)
(folder / "apputils-extension/themes.jupyterlab-settings").write_text('{"theme": "Mine"}')
"""
    with launched(theme) as address:
        answer = ask(address, "/lab/api/settings/@jupyterlab/apputils-extension:themes")
        assert json.load(answer)["settings"] == {"theme": "Mine"}


@pytest.mark.slow
def test_ctrl_c_stops_a_server_that_has_nothing_to_do():
    # Like Ctrl+C on Windows, `interrupt_main` does not wake a loop that waits for its sockets.
    code = """
import _thread, threading
from boerenstats.web.server import Links, run_server
press = threading.Timer(2, _thread.interrupt_main).start
run_server(Links("", "a"), host="127.0.0.1", port=0, ready=press)"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=PATIENCE / 1000)
