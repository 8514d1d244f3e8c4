"""`boerenstats`: JupyterLab in the home folder, open on a score pad that is already running."""

import argparse
from pathlib import Path

from boerenstats.cli import listening, notebooks
from boerenstats.files import home_folder
from boerenstats.text import Words

_USUAL_PORT = 8888
_NOT_NEEDED = ("jupyter_lsp", "notebook_shim")  # they only slow the start


def configure(parser: argparse.ArgumentParser) -> None:
    """Make this what the command does without a subcommand."""
    listening.add_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Deliver the notebooks and run JupyterLab until it is stopped."""
    listening.use_own_environment()
    from jupyterlab.labapp import LabApp

    words, home = Words(), home_folder()
    for news in notebooks.deliver(home):
        print(words.say(news))
    ours = notebooks.shipped_code()
    port, token = listening.choose_port(args, _USUAL_PORT), listening.new_token()
    page = f"/lab/tree/{min(ours)}"
    print(words("cli.games_are_in", home=home))
    print(words("cli.open", address=f"http://{listening.LOOPBACK}:{port}{page}?token={token}"))
    print(words("cli.how_to_stop"), flush=True)

    settings = {
        "ServerApp.ip": listening.LOOPBACK,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": home,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.use_redirect_file": False,  # a sandboxed browser cannot read that file
        "ServerApp.log_level": "ERROR",
        "ServerApp.tornado_settings": {"page_config_data": {"boerenstatsNotebooks": ours}},
        "ServerApp.jpserver_extensions": dict.fromkeys(_NOT_NEEDED, False) | {"jupyterlab": True},
        "IdentityProvider.token": token,
        "MappingKernelManager.transport_encryption": "auto",
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": listening.wants_browser(args),
        "LabApp.default_url": page,
        "LabApp.extra_labextensions_path": Path(__file__).with_name("autorun"),
        "LabApp.workspaces_dir": home / ".workspaces",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    LabApp.launch_instance(argv=[f"--{name}={value}" for name, value in settings.items()])
    return 0
