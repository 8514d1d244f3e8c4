"""Voilà as `serve` needs it: a token, nothing from the internet, few kernels, and a spare."""

import asyncio
import logging
import mimetypes
import signal
import webbrowser
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psutil
from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemBytecodeCache
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import RequestHandler
from traitlets import Unicode
from traitlets.config import Config
from voila import notebook_renderer
from voila.app import Voila
from voila.exporter import VoilaExporter

from boerenstats.cli.listening import kernel_encryption
from boerenstats.text import LANGUAGES, Words, render

# Each open page has a kernel, of about 200 MB. A tournament of 100 may have 25 tables.
FEW_KERNELS, MOST_KERNELS = 8, 40
_MEMORY_LEFT = 600_000_000  # bytes; with less, there is no room for more than a few
IDLE_SECONDS = 600  # a page that is looked at is never idle, for it asks for news every second
_SPARE_AFTER_SECONDS = 3  # sooner, it takes the processor from the page that is loading
_WAKE_MILLISECONDS = 500  # on Windows, a loop that sleeps does not notice Ctrl+C
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]


class _FewKernels(AsyncMappingKernelManager):  # type: ignore[misc]
    """As many as there is room for, among them a spare for the next page.

    Voilà's own preheating runs the notebook ahead, which would show the club as it was then.
    """

    preheat = Unicode().tag(config=True)  # what a spare runs ahead; without it there is none

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._spare: str | None = None
        self._one_at_a_time = asyncio.Lock()  # Jupyter cannot list a kernel that is half started
        self._timer = IOLoop.current().call_later(0, self._start_spare)

    async def start_kernel(self, **settings: Any) -> str:
        """The spare, or a new one in place of the longest silent, whose state is in the files."""
        async with self._one_at_a_time:
            kernel_id, self._spare = self._spare, None
            if kernel_id is not None and kernel_id in self:
                self.get_kernel(kernel_id).last_activity = datetime.now(UTC)
            else:
                if not self._has_room():
                    silent = min(self.list_kernels(), key=lambda kernel: kernel["last_activity"])
                    await super().shutdown_kernel(silent["id"], now=True)
                kernel_id = await super().start_kernel(**settings)
        self._put_off_spare()
        return str(kernel_id)

    async def shutdown_kernel(self, kernel_id: str, **_: Any) -> None:
        """Stop a kernel once it has saved its last tap. A page may ask for this twice."""
        while kernel_id in self and self.get_kernel(kernel_id).execution_state == "busy":
            await asyncio.sleep(0.1)
        async with self._one_at_a_time:
            if kernel_id in self:
                await super().shutdown_kernel(kernel_id, now=True)
        self._put_off_spare()

    async def shutdown_all(self, now: bool = False) -> None:
        self.preheat = ""
        await super().shutdown_all(now)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id != self._spare:
            await super().cull_kernel_if_idle(kernel_id)

    def _has_room(self) -> bool:
        has_memory = psutil.virtual_memory().available > _MEMORY_LEFT
        return len(self) < (MOST_KERNELS if has_memory else FEW_KERNELS)

    def _put_off_spare(self) -> None:
        IOLoop.current().remove_timeout(self._timer)
        self._timer = IOLoop.current().call_later(_SPARE_AFTER_SECONDS, self._start_spare)

    async def _start_spare(self) -> None:
        async with self._one_at_a_time:
            if self.preheat and self._spare is None and self._has_room():
                first = f"--IPKernelApp.exec_lines={self.preheat}"
                self._spare = await super().start_kernel(path="", extra_arguments=[first])


def _compile_templates_once(folder: str) -> None:
    """Voilà compiles its templates for every page, and has no setting to keep them."""

    class Exporter(VoilaExporter):  # type: ignore[misc]
        @property
        def environment(self) -> Environment:
            environment: Environment = super().environment
            environment.bytecode_cache = FileSystemBytecodeCache(folder)
            return environment

    notebook_renderer.VoilaExporter = Exporter


def _use_standard_file_types() -> None:
    """Windows' registry may call a script plain text, which a browser then refuses to run."""
    for suffix, kind in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(kind, suffix)


def _before_page(handler: RequestHandler, notebook: Any, cwd: str) -> None:
    # Reading this sets the cookie without which a page that leaves may not stop its kernel.
    handler.xsrf_token  # noqa: B018
    # A spare was started before its page had an address.
    tell = f"import os; os.environ['QUERY_STRING'] = {handler.request.query!a}\n"
    notebook.cells[0].source = tell + notebook.cells[0].source


def _refusal(key: str) -> str:
    """The page for a visitor without the token, whose language need not be the laptop's."""
    languages = dict.fromkeys([Words().language, *LANGUAGES])
    texts = {language: Words(language)(key) for language in languages}
    return render("cli/page/no_token.html", Words(), texts=texts)


class _Server(Voila):  # type: ignore[misc]
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("page")))

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        _compile_templates_once(self.connection_dir)  # a private folder that goes with the server
        settings["static_immutable_cache"] = ["/voila/labextensions/"]  # their names hold a hash
        pages = settings["jinja2_env"]  # Jupyter's login page speaks of passwords and commands
        pages.globals.update(
            changed=_refusal("cli.address_changed"), incomplete=_refusal("screen.no_token")
        )
        ours = DictLoader({"login.html": "{{ changed if 'token' in next else incomplete }}"})
        pages.loader = ChoiceLoader([ours, pages.loader])
        return settings


def run_server(
    notebook: Path,
    *,
    host: str,
    port: int,
    token: str,
    ready: Callable[[], None],
    browse: str | None,
    preheat: str,
) -> None:
    """Serve one notebook until interrupted. Once it listens, call `ready` and open `browse`.

    With a line of code in `preheat`, a kernel that has run it is kept ready for the next page.
    """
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
        config_file_paths=[],  # by default also the folder that the command is typed in
    )
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=_FewKernels,
        prelaunch_hook=_before_page,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        file_allowlist=[],
    )
    config.VoilaExecutor.startup_timeout = 600  # after Voilà's minute, a busy laptop's page hangs
    config.Exporter.optimistic_validation = True  # check the notebook once, not at each step
    config.MappingKernelManager.update(
        preheat=preheat,
        cull_idle_timeout=IDLE_SECONDS,
        cull_interval=IDLE_SECONDS // 10,
        cull_connected=True,
        transport_encryption=kernel_encryption(),
    )
    logging.getLogger("tornado").setLevel(logging.ERROR)  # the terminal is for the address
    server = _Server(config=config)
    server.initialize([])
    _use_standard_file_types()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    PeriodicCallback(lambda: None, _WAKE_MILLISECONDS).start()
    IOLoop.current().add_callback(ready)
    if browse:
        IOLoop.current().run_in_executor(None, webbrowser.open, browse)
    server.start()
