"""The pad's files: one page with all its styles, words and script, and what installs it."""

import base64
import hashlib
import json
import re
from pathlib import Path
from typing import Any

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.files import save_folder
from boerenstats.scoring.colors import PALETTE, felt_of
from boerenstats.scoring.limits import LONGEST_NAME
from boerenstats.scoring.rules import Rules, given_rules, rules_in_words
from boerenstats.share.pocket.icon import icon_of
from boerenstats.share.pocket.rules import rules_for_script
from boerenstats.share.saving import Place
from boerenstats.text import LANGUAGES, Words, render
from boerenstats.text.catalogue import entries

_PACKAGE = Path(__file__).parents[2]
_STYLES = ("look.css", "widgets/screen/screen.css", "sheet.css", "widgets/pad/pad.css")
_SCRIPTS = (
    *(f"widgets/screen/{name}.js" for name in ("morph", "guard")),
    *(f"share/pocket/{name}.js" for name in ("game", "line", "store", "markup", "pages", "pad")),
)
_ICONS = ("back", "menu", "more", "score", "share", "sheet", "undo")
_KEY = re.compile(r'"((?:common|pad|pocket|rules_form|scoring|share|sheet)\.\w+)"')
_PUT_TOGETHER = {  # the keys that the script does not spell out
    "common": "clubs diamonds hearts spades none ordinal_one ordinal_two ordinal_few ordinal_other",
    "pad": "bid tricks extra bid_of tricks_of asks_bid asks_tricks",
}
_CLASS = re.compile(r"bs-[\w-]+")
_CLASSES_PUT_TOGETHER = "bs-bid bs-tricks bs-clubs bs-diamonds bs-hearts bs-spades bs-none"
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"  # of :is() or :not(), whose classes need not be there
_PAGE_AND_ICON = 98_000  # bytes, which keeps the whole pad under 100 kB
_REGULARS, _KNOWN = 16, 60  # players who get a button, and who are offered while typing


def pocket_pad(
    club: ClubOrPath, folder: Place, *, language: str | None = None, rules: Rules | None = None
) -> Path:
    """Write a score pad for phones, which works without a network once it is on a web host.

    Its games come home as chat messages, which `Club.add` and `read` take.

    Args:
        club: Whose name, colours, logo and regulars it has.
        folder: Where it goes. Files there that boerenstats did not write are never touched.
        language: The one that it opens in, "en" or "nl"; by default that of each phone.
        rules: The house rules; by default those of the club's latest game.

    Returns:
        The folder.

    Example:
        >>> folder = bs.share.pocket_pad(bs.Club(), "pad", rules=bs.Rules(max_cards=7, hook=True))
        >>> sorted(file.name for file in folder.glob("[!.]*"))
        ['icon.png', 'index.html', 'manifest.json', 'worker.js']
    """
    files = pocket_files(given_club(club, "club"), language=language, rules=rules)
    return save_folder(folder, files)


def pocket_files(
    club: Club, *, language: str | None = None, rules: Rules | None = None
) -> dict[str, bytes]:
    """The contents of each of the pad's files, by name."""
    words, rules = Words(language), given_rules(rules or queries.usual_rules(club))
    name, felt = club.name or words("share.game"), felt_of(club.color)
    code = "\n".join(_bare((_PACKAGE / path).read_text("utf-8")) for path in _SCRIPTS)
    colors, given = club.colors(), rules_for_script(rules)
    given["most"] |= {"regulars": _REGULARS, "letters": LONGEST_NAME}
    given |= {
        "name": name,
        "language": language or None,
        "words": {spoken: _words(code, rules, Words(spoken)) for spoken in LANGUAGES},
        "icons": {icon: render("share/pocket/icon.html", words, name=icon) for icon in _ICONS},
        "players": [(player, colors[player]) for player in club.players(retired=False)[:_KNOWN]],
        "palette": PALETTE,
    }
    # In a script, no name may hold a "<". The order of the keys is that of the line.
    data = json.dumps(given, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    script = f'"use strict";{{const PAD = {data};\n{code}}}'
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    style = "\n".join(_bare(render(path, words)) for path in (*_STYLES, "share/pocket/page.css"))
    parts = {"script": Markup(script), "style": Markup(_used(style, script)), "digest": digest}
    page = render("share/pocket/page.html", words, name=name, felt=felt, **parts)
    icon, side = icon_of(club.logo, felt, room=_PAGE_AND_ICON - len(page.encode()))
    files = {
        "index.html": page.encode(),
        "manifest.json": json.dumps(_manifest(name, felt, side)).encode(),
        "icon.png": icon,
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    return files | {"worker.js": render("share/pocket/worker.js", words, digest=version).encode()}


def _bare(source: str) -> str:
    """A script or stylesheet without its indentation, and the comments that fill whole lines."""
    return re.sub(r"(?ms)^ *(?:(?:/\*(?:(?!\*/).)*\*/|//[^\n]*)\n+)?", "", source)


def _used(style: str, script: str) -> str:
    """The styles without the one-line rules that only the real pad has a use for."""
    named = {*_CLASS.findall(script), *_CLASSES_PUT_TOGETHER.split()}

    def kept(rule: re.Match[str]) -> str:
        selectors = re.sub(_BRACKETS, "", rule[1]).split(",")
        return rule[0] if any(named.issuperset(_CLASS.findall(one)) for one in selectors) else ""

    return re.sub(r"(?m)(?<!,\n)^(\.[^{}\n]*)\{[^{}]*\}\n", kept, style)


def _words(code: str, rules: Rules, words: Words) -> dict[str, Any]:
    """The texts that the script names, with their fields still open, and the rules in words."""
    keys = [f"{part}.{name}" for part, names in _PUT_TOGETHER.items() for name in names.split()]
    texts = {"rules": " ".join(map(words.say, rules_in_words(rules)))}
    for key in (*keys, *_KEY.findall(code)):
        part, name = key.split(".")
        texts[key] = entries(part)[name][words.language]
    return texts


def _manifest(name: str, felt: str, side: int) -> dict[str, Any]:
    icon = {"src": "icon.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
    look = {"display": "standalone", "theme_color": felt, "background_color": felt}
    return {"name": name, "start_url": ".", "scope": ".", "icons": [icon], **look}
