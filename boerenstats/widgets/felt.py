"""A club's own colour on its forms."""

from markupsafe import Markup

from boerenstats.club import Club
from boerenstats.scoring.colors import felt_of


def felt_for(club: Club | None) -> str:
    """The ground of the club's headers. It is read from the file, so a keypad keeps it."""
    return felt_of(club.color if club else None)


def on_felt(felt: str, page: Markup) -> Markup:
    """The page, with its header in that colour."""
    return Markup('<div style="--bs-felt: {}">{}</div>').format(felt, page)
