"""Voilà as `serve` needs it: a token, nothing from the internet, and a bound on its kernels."""

import logging
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from boerenstats.text import Words, render

MOST_KERNELS = 8  # each open page has one, of about 200 MB
IDLE_SECONDS = 600  # a page that is looked at is never idle, for it asks for news every second
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]


class _FewKernels(AsyncMappingKernelManager):  # type: ignore[misc]
    async def start_kernel(self, **settings: Any) -> str:
        """Start a kernel in the place of the longest silent ones. Their state is in the files."""
        started: str = await super().start_kernel(**settings)
        others = [kernel for kernel in self.list_kernels() if kernel["id"] != started]
        others.sort(key=lambda kernel: kernel["last_activity"], reverse=True)
        for kernel in others[MOST_KERNELS - 1 :]:
            if kernel["id"] in self:
                await self.shutdown_kernel(kernel["id"], now=True)
        return started


class _Server(Voila):  # type: ignore[misc]
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("page")))

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        pages = settings["jinja2_env"]  # Jupyter's login page speaks of passwords and commands
        ours = DictLoader({"login.html": render("cli/page/no_token.html", Words())})
        pages.loader = ChoiceLoader([ours, pages.loader])
        return settings

    def _handle_signal_stop(self, sig: int, frame: object) -> None:
        raise KeyboardInterrupt


def run_server(
    notebook: Path,
    *,
    host: str,
    port: int,
    token: str,
    ready: Callable[[], None],
    browse: str | None,
) -> None:
    """Serve one notebook until interrupted. Once it listens, call `ready` and open `browse`."""
    config = Config()
    config.Voila.update(
        notebook_path=str(notebook),
        root_dir=str(notebook.parent),
        ip=host,
        port=port,
        port_retries=0,
        token=token,
        open_browser=False,
        log_level="ERROR",
    )
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=_FewKernels,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        file_allowlist=[],
    )
    config.MappingKernelManager.update(
        cull_idle_timeout=IDLE_SECONDS,
        cull_interval=IDLE_SECONDS // 10,
        cull_connected=True,
        transport_encryption="auto",
    )
    logging.getLogger("tornado").setLevel(logging.ERROR)  # the terminal is for the address
    server = _Server(config=config)
    server.initialize([])
    IOLoop.current().add_callback(ready)
    if browse:
        IOLoop.current().run_in_executor(None, webbrowser.open, browse)
    server.start()
