"""The page of the club itself, with its name, colour and logo, and the page of one player."""

import base64
from typing import Any

from markupsafe import Markup

from boerenstats.club import Club
from boerenstats.scoring.colors import FELT
from boerenstats.scoring.names import find_name
from boerenstats.widgets.screen import Address, Host, Page, Place, action, move

_LOGO = '<img class="bs-logo" src="data:image/png;base64,{}" alt="">'


def logo_of(club: Club) -> Markup:
    """The club's logo as an image, or nothing."""
    picture = base64.b64encode(club.logo or b"").decode()
    return Markup(_LOGO.format(picture) if picture else "")


class ClubPage(Page):
    """The club's players, and how the club looks. Each change is saved at once."""

    template = "widgets/pad/club.html"

    def __init__(self, host: Host, club: Club) -> None:
        super().__init__(host)
        self.club = club

    def context(self) -> dict[str, Any]:
        club = self.club
        return {
            "playing": sorted(club.players(retired=False), key=str.casefold),
            "retired": sorted(club.players(retired=True), key=str.casefold),
            "colors": club.colors(),
            "form": {"name": club.name or "", "color": club.color or FELT},
            "logo": logo_of(club),
        }

    def visit(self, address: Address) -> None:
        self.choose(address.get("player", ""))

    def return_to(self, place: Place) -> None:
        self.choose(place.get("player", ""))

    @move
    def choose(self, player: str) -> None:
        if name := find_name(player, self.club.players()):
            self.host.open(PlayerPage(self.host, self.club, name))

    @action
    def change(self) -> None:
        self.club.edit(**self.host.edited)

    @action
    def set_logo(self, files: list[tuple[str, bytes]] | None = None) -> None:
        self.club.edit(logo=files[0][1] if files else None)


class PlayerPage(Page):
    """One player's name and colour, their other spellings, and whether they still play."""

    template = "widgets/pad/player.html"

    def __init__(self, host: Host, club: Club, player: str) -> None:
        super().__init__(host)
        self.club, self.player = club, player

    def context(self) -> dict[str, Any]:
        club, colors = self.club, self.club.colors()
        return {
            "form": {"name": self.player, "color": colors.get(self.player)} | self.host.edited,
            "colors": colors,
            "others": sorted(set(club.players()) - {self.player}, key=str.casefold),
            "merged": [name for name, kept in club.merges().items() if kept == self.player],
            "is_retired": self.player in club.players(retired=True),
        }

    def moment(self) -> str:
        return self.player

    def address(self) -> Address:
        return {"page": "club", "player": self.player}

    def place(self) -> Place:
        return {"page": ClubPage.template, "player": self.player}

    @move
    def rename(self) -> None:
        if (name := self.host.fields["name"].strip()) != self.player:
            self.club.rename(self.player, name)
            self.host.tell(self.host.words("pad.renamed", player=self.player, name=name))
        self.back()

    @move
    def merge(self) -> None:
        name = self.host.fields["kept"]
        self.club.merge(self.player, into=name)
        self.host.tell(self.host.words("pad.merged", player=self.player, name=name))
        self.back()

    @action
    def unmerge(self, name: str) -> None:
        if name in self.club.merges():
            self.club.unmerge(name)

    @move
    def recolor(self) -> None:
        self.club.recolor(self.player, self.host.fields["color"])

    @move
    def retire(self, retired: bool) -> None:
        self.club.retire(self.player, retired)
        self.back()

    @action
    def back(self) -> None:
        self.host.open(ClubPage(self.host, self.club))
