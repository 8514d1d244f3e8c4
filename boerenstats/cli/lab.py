"""`boerenstats`: JupyterLab in the home folder, open on a score pad that is already running."""

import argparse
import os
from pathlib import Path

from boerenstats.cli import listening, notebooks
from boerenstats.files import home_folder, shipped_folder
from boerenstats.text import Words

_USUAL_PORT = 8888


def configure(parser: argparse.ArgumentParser) -> None:
    """Make this what the command does without a subcommand."""
    listening.add_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Deliver the notebooks and run JupyterLab until it is stopped."""
    listening.use_own_environment()
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    words, home = Words(), home_folder()
    for news in notebooks.deliver(home):
        print(words.say(news))
    ours = sorted(path.name for path in shipped_folder("notebooks").glob("*.ipynb"))
    port, token = listening.choose_port(args, _USUAL_PORT), listening.new_token()
    page = f"/lab/tree/{ours[0]}"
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
        log_level="ERROR",
        tornado_settings={"page_config_data": {"boerenstatsNotebooks": "/".join(ours)}},
    )
    config.ServerApp.open_browser = config.LabApp.open_browser = listening.wants_browser(args)
    config.MappingKernelManager.transport_encryption = "auto"
    config.IdentityProvider.token = token
    config.LabApp.update(
        default_url=page,
        extra_labextensions_path=[str(Path(__file__).with_name("autorun"))],
        workspaces_dir=str(home / ".workspaces"),
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
    )
    os.chdir(home)
    LabApp.launch_instance(argv=[], config=config)
    return 0
