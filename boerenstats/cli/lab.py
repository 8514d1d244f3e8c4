"""`boerenstats`: JupyterLab in the home folder, open on a score pad that is already running."""

import argparse
import os
from pathlib import Path

from boerenstats.cli import listening, notebooks
from boerenstats.files import home_folder
from boerenstats.text import Words

_USUAL_PORT = 8888
_EXTENSIONS = ("jupyterlab", "jupyter_server_terminals")


def configure(parser: argparse.ArgumentParser) -> None:
    """Make this what the command does without a subcommand."""
    listening.add_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Deliver the notebooks and run JupyterLab until it is stopped."""
    from jupyterlab.commands import get_user_settings_dir
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    preferences = get_user_settings_dir()  # such as the theme; they lie among the configuration
    _use_own_environment()
    words, home = Words(), home_folder()
    for news in notebooks.deliver(home):
        print(words.say(news))
    ours = notebooks.shipped_code(home)
    port, token = listening.choose_port(args, _USUAL_PORT), listening.new_token()
    page = f"/lab/tree/{notebooks.PAD}"
    print(words("cli.games_are_in", home=home))
    print(words("cli.open", address=f"http://{listening.LOOPBACK}:{port}{page}?token={token}"))
    print(words("cli.how_to_stop"), flush=True)

    config = Config()
    config.ServerApp.update(
        ip=listening.LOOPBACK,
        port=port,
        port_retries=0,
        root_dir=str(home),
        allow_root=True,
        answer_yes=True,
        use_redirect_file=False,  # a sandboxed browser cannot read that file
        log_level="ERROR",
        tornado_settings={"page_config_data": {"boerenstatsNotebooks": ours}},
        jpserver_extensions=dict.fromkeys(_EXTENSIONS, True),
    )
    config.IdentityProvider.token = token
    config.MappingKernelManager.transport_encryption = _kernel_encryption()
    config.LabApp.update(
        log_level="ERROR",
        open_browser=listening.wants_browser(args),
        default_url=page,
        extra_labextensions_path=[str(Path(__file__).with_name("autorun"))],
        user_settings_dir=preferences,
        workspaces_dir=str(home / ".workspaces"),
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
    )
    LabApp.initialize_server(config=config).start()
    return 0


def _use_own_environment() -> None:
    """Make Jupyter prefer this environment's kernel and extensions, and read no configuration.

    A user's own may name another folder, address or password than the ones that we announce.
    """
    os.environ.update(JUPYTER_PREFER_ENV_PATH="1", JUPYTER_NO_CONFIG="1")


def _kernel_encryption() -> str:
    """Jupyter's `transport_encryption`. Asked of a client that has none, it starts no kernel."""
    import zmq
    from jupyter_client.manager import KernelManager

    is_possible = hasattr(KernelManager, "transport_encryption") and zmq.has("curve")
    return "auto" if is_possible else "disabled"
