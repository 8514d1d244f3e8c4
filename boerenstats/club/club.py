"""The club as its users see it."""

import base64
import datetime as dt
import os
from collections.abc import Iterable
from pathlib import Path
from types import EllipsisType
from typing import Self

import pandas as pd

from boerenstats.club.backups import conflicts, restoring
from boerenstats.club.competitions.competition import Season, choice_of_games, with_competitions
from boerenstats.club.competitions.tournament import Tournament, start
from boerenstats.club.errors import ClubError
from boerenstats.club.file import ClubFile, club_file
from boerenstats.club.importing import adding, duplicates
from boerenstats.club.importing.outcomes import dated, dates_ahead, offers_in, with_dealers
from boerenstats.club.storage import insignia, listing, near_names, plans, players, tables
from boerenstats.club.storage.ledger import FileLedger
from boerenstats.club.storage.players import check_newcomers
from boerenstats.club.storage.reading import read_rounds
from boerenstats.competitions.plans import SeasonPlan, Session, TournamentPlan, clean_title
from boerenstats.competitions.scheme import Scheme, given_scheme
from boerenstats.competitions.seating import MOST_SESSIONS
from boerenstats.copies.insignia import Picture, clean_insignia, logo_from
from boerenstats.files import clean_path, save
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.game import Game, game_from, ledger_of
from boerenstats.scoring.game_ids import random_id
from boerenstats.scoring.limits import check_storable
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules, given_rules
from boerenstats.scoring.validation import ask_about_date, clean_date, clean_label, whole
from boerenstats.scoring.which_game import WhichGame
from boerenstats.text import Message, Words, warn


class Club:
    """Every game of one family or club, in one file.

    It takes in whatever the copies in `backups` have and the file lacks, with a warning.

    Args:
        path: The file, which is made if it is missing; by default `club.db` in the home folder.

    >>> club = bs.Club()
    >>> game = club.new_game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.Club().game(game.id)
    <Game after 1 round: Anna 12, Bram -2>
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._file = club_file(path)
        self._file.prepare()
        self._file.keeper.open()

    @property
    def path(self) -> Path:
        """Where the file is."""
        return self._file.path

    @property
    def name(self) -> str | None:
        """What the club is called."""
        return self._own("name")

    @property
    def color(self) -> str | None:
        """Its own colour, as #rrggbb."""
        return self._own("color")

    @property
    def logo(self) -> bytes | None:
        """Its logo, as the contents of a PNG file."""
        text = self._own("logo")
        return base64.b64decode(text) if text else None

    def edit(
        self,
        *,
        name: str | EllipsisType | None = ...,
        color: str | EllipsisType | None = ...,
        logo: Picture | EllipsisType | None = ...,
    ) -> None:
        """Change what is given, and leave the rest. None clears it.

        Args:
            name: What the club is called.
            color: Any that matplotlib knows.
            logo: The path or the bytes of a PNG, JPEG, WebP, GIF or BMP file, of up to 20 MB and
                64 megapixels. The club keeps a copy of at most 256 by 256 pixels.

        >>> club = bs.Club()
        >>> club.edit(name="De Kaartclub", color="teal")
        >>> club.name, club.color, club.logo
        ('De Kaartclub', '#008080', None)
        """
        small = logo if logo is None or logo is ... else logo_from(logo)
        given = {"name": name, "color": color, "logo": small}
        changes = clean_insignia({key: value for key, value in given.items() if value is not ...})
        with self._file.writing() as db:
            insignia.note(db, changes)

    def new_game(
        self,
        players: Iterable[str],
        rules: Rules | None = None,
        *,
        dealer: str | None = None,
        date: dt.date | str | None = None,
        label: str | None = None,
    ) -> Game:
        """Start a `Game` that is saved at every change.

        Args:
            players: Their names, clockwise.
            rules: The house rules; by default the standard ones.
            dealer: Who deals first; by default the last player.
            date: The day on which it is played; by default today.
            label: A free tag, such as "family".

        >>> bs.Club().new_game(["Anna", "Bram"], bs.Rules(max_cards=3)).upcoming
        [1, 2, 3]
        """
        day = dt.date.today() if date is None else date
        facts = ledger_of(Game(players, rules, dealer=dealer, date=day, label=label)).facts
        check_storable(facts)
        with self._file.writing() as db:
            check_newcomers(db, facts.seats)
            tables.insert_scored(db, facts)
        ask_about_date(facts.date, played=False)
        return self.game(facts.id)

    def game(self, game: WhichGame) -> Game:
        """A stored game, to go on with or to correct.

        Args:
            game: Its id, its date, or its position in `games`: -1 is the latest.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.game(-1).players
        ['Anna', 'Bram']
        """
        with self._file.reading() as db:
            game_id = listing.id_of(db, game)
        return game_from(FileLedger(self._file, game_id))

    def games(self, *, deleted: bool = False) -> pd.DataFrame:
        """A row for each game, in playing order. One of final totals alone has 0 `rounds`.

        Args:
            deleted: List the deleted games instead.

        >>> list(bs.Club().games().columns)
        ['game', 'date', 'label', 'players', 'rounds', 'status', 'finished']
        """
        with self._file.reading() as db:
            return listing.games(db, deleted=deleted)

    def rounds(
        self,
        since: dt.date | str | None = None,
        until: dt.date | str | None = None,
        label: str | Iterable[str] | None = None,
    ) -> pd.DataFrame:
        """The rounds frame, which carries the club's colours and competitions.

        Args:
            since: The first day, month ("2025-12") or year ("2025"). Undated games are left out.
            until: The last one, likewise.
            label: Only the games with this label, or with any of several.

        >>> club = bs.Club()
        >>> club.new_game(["Anna", "Bram"], date="2025-12-25").record([1, 1], [1, 0])
        >>> club.rounds(since="2025")["points"].tolist()
        [12, -2]
        """
        with self._file.reading() as db:
            rounds = read_rounds(db, *listing.condition(since, until, label))
            return with_competitions(db, rounds)

    def add(
        self,
        rounds: "pd.DataFrame | Club | str | os.PathLike[str]",
        *,
        label: str | None = None,
        date: dt.date | str | None = None,
        replace: bool = False,
        dealer: str | int | None = None,
    ) -> list[str]:
        r"""Keep games from elsewhere: each once, and all or none.

        Later rounds of a known game arrive. A copy that differs otherwise brings a warning. If the
        club does not play the standard rule, read a sheet without points with `scoring=`.

        Args:
            rounds: A rounds frame. Or another club, or the path of its file or JSON export, which
                is taken with all that it holds. Or a message of the pocket pad, or the path of a
                chat that has such messages.
            label: For the new games.
            date: Of a single game, or else of those that have none.
            replace: Take a copy that differs. `Game.undo` takes that back.
            dealer: For games that do not say who dealt, as in `Game.rotate_deal`.

        Returns:
            The ids of the games that are new.

        >>> club, rounds = bs.Club(), bs.read("cards,Anna,Bram\n1,1/1=12,1/0=-2")
        >>> len(club.add(rounds, label="family", date="2019-12-25")), len(club.add(rounds))
        (1, 0)
        """
        people = adding.People()
        if isinstance(rounds, Club | str | os.PathLike):
            from boerenstats.club.importing.files import club_at  # it loads the sheet readers

            delivery = club_at(rounds.path if isinstance(rounds, Club) else rounds)
            offers, people = delivery.offers, delivery.people
        else:
            offers = offers_in(rounds)
        offers = with_dealers(dated(offers, clean_date(date)), dealer)
        added = adding.add(
            self._file, offers, clean_label(label), people=people, replace_all=replace
        )
        _warn_of(added.messages("replace=True") + dates_ahead(offers, added.outcomes))
        return added.games("new")

    def new_season(
        self,
        name: str,
        scheme: Scheme | None = None,
        since: dt.date | str | None = None,
        until: dt.date | str | None = None,
        label: str | None = None,
        *,
        tournaments: bool = False,
    ) -> Season:
        """Start a competition over the games that `rounds` gives for these filters, now and later.

        Args:
            name: What it is called.
            scheme: How its games add up; by default points by place.
            since: Its first day, month or year.
            until: Its last one.
            label: Only games with this label count.
            tournaments: Games that were played in a tournament count too.

        >>> club = bs.Club()
        >>> season = club.new_season("2026", bs.Scheme([3, 2, 1]), since="2026", until="2026")
        >>> club.new_game(["Anna", "Bram"], date="2026-01-09").record_totals([87, 112])
        >>> season.standings["points"].to_dict()
        {'Bram': 3.0, 'Anna': 2.0}
        """
        games = choice_of_games(since, until, label, tournaments)
        plan = SeasonPlan(
            id=random_id(), name=clean_title(name), scheme=given_scheme(scheme), **games
        )
        with self._file.writing() as db:
            plans.save(db, plan)
        return Season(self._file, plan.id)

    def new_tournament(
        self,
        name: str,
        players: Iterable[str],
        rules: Rules | None = None,
        scheme: Scheme | None = None,
        sessions: int = 3,
        table_size: int = 5,
        *,
        date: dt.date | str | None = None,
        seed: int = 0,
    ) -> Tournament:
        """Start a tournament, seated as `seating` does. Every table plays the hands of a full one.

        Args:
            name: What it is called.
            players: The entrants.
            rules: The house rules; by default the standard ones.
            scheme: By default `Scheme("share")`. One that favours a size of table brings a warning.
            sessions: How many games each entrant plays.
            table_size: The largest table.
            date: Of its games; by default the day on which each is opened.
            seed: The same seed gives the same seating.

        >>> tournament = bs.Club().new_tournament("Kerst", list("ABCDEFG"), table_size=4)
        >>> [len(tournament.game(table).players) for table in (1, 2)]
        [4, 3]
        """
        size = whole(table_size, "table_size", FEWEST_PLAYERS, MOST_PLAYERS)
        count = whole(sessions, "sessions", 1, MOST_SESSIONS)
        plan = TournamentPlan(
            id=random_id(),
            name=clean_title(name),
            scheme=given_scheme(scheme or Scheme("share")),
            rules=given_rules(rules),
            table_size=size,
            finalists=size,
            sessions=(Session(clean_names(players)),) * count,
            date=clean_date(date),
            seed=whole(seed, "seed", 0),
        )
        return start(self._file, plan)

    def competition(self, name: str) -> Season | Tournament:
        """A stored season or tournament.

        Args:
            name: Its name or its id.

        >>> season = bs.Club().new_season("Winter")
        >>> bs.Club().competition("winter")
        <Season 'Winter'>
        """
        with self._file.reading() as db:
            plan = plans.find(db, name)
        return (Season if isinstance(plan, SeasonPlan) else Tournament)(self._file, plan.id)

    def competitions(self, *, deleted: bool = False) -> pd.DataFrame:
        """A row for each season and tournament, the oldest first.

        Args:
            deleted: List the deleted ones instead.

        >>> list(bs.Club().competitions().columns)
        ['competition', 'name', 'kind', 'scheme']
        """
        with self._file.reading() as db:
            found = [plan for plan in plans.load_all(db) if plan.deleted == deleted]
        rows = [(plan.id, plan.name, plan.kind, plan.scheme) for plan in found]
        types = {"competition": TEXT, "name": TEXT, "kind": TEXT, "scheme": "object"}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    def export(
        self, path: str | os.PathLike[str], *, language: str | None = None, separator: str = ","
    ) -> None:
        """Save the whole club as `.json`, or its rounds as `.csv` or `.xlsx` as `write` does.

        Args:
            path: The file, whose suffix chooses the format.
            language: Of a workbook's headings: "en" or "nl".
            separator: Of a CSV file: ",", ";" or a tab.

        >>> bs.Club().export("club.json")
        """
        from boerenstats import sheets  # the readers take a while to load
        from boerenstats.club import exporting

        suffix = sheets.format_of(path)
        save(path, exporting.bytes_of(self._file, suffix, Words(language), separator))

    @classmethod
    def from_export(
        cls, path: str | os.PathLike[str], to: str | os.PathLike[str] | None = None
    ) -> Self:
        """Restore the club in a JSON export.

        Args:
            path: The export.
            to: A club file that has no games yet; by default that of the home folder.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.export("club.json")
        >>> bs.Club.from_export("club.json", to="copy.db").players()
        ['Anna', 'Bram']
        """
        from boerenstats.club import exporting
        from boerenstats.sheets import export_at

        document = export_at(clean_path(path))
        exporting.restore(file := club_file(to), document)
        return cls(file.path)

    @classmethod
    def from_backup(
        cls, path: str | os.PathLike[str] | None = None, to: str | os.PathLike[str] | None = None
    ) -> Self:
        """Restore a backup. The file that it replaces is set aside, and a warning says where.

        Args:
            path: A dated backup to go back to, on the other computers too. Without one, the club
                has every change that any computer's copy has.
            to: The club file to replace; by default that of the home folder.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> bs.Club.from_backup(club.path, to="copy.db").players()
        ['Anna', 'Bram']
        """
        if aside := restoring.restore(club_file(to).keeper, path):
            warn(aside)
        return cls(to)

    def conflicts(self) -> pd.DataFrame:
        """A row for each version of all that two computers changed differently.

        The club uses the one that is `shown`, and keeps the others, until you `pick`.

        >>> list(bs.Club().conflicts().columns)
        ['version', 'about', 'changed', 'shown', 'contents']
        """
        words = Words()
        rows = [
            (one.id, words.say(about), one.changed, not at, "; ".join(one.phrases(words)))
            for about, choices in conflicts.conflicts_of(self._file)
            for at, one in enumerate(choices)
        ]
        types = {"version": TEXT, "about": TEXT, "changed": "datetime64[us]"}
        types |= {"shown": "bool", "contents": TEXT}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    def pick(self, version: str) -> None:
        """End a conflict, on every computer.

        Args:
            version: The one to keep, from `conflicts`.

        >>> club = bs.Club()
        >>> for version in club.conflicts().query("shown")["version"]:
        ...     club.pick(version)
        """
        with self._file.writing() as db:
            notices = conflicts.pick(db, str(version))
        _warn_of(notices)

    def delete(self, game_id: str) -> None:
        """Take a game out of all lists and statistics, until it is restored.

        Args:
            game_id: Its id.

        >>> club = bs.Club()
        >>> club.delete(club.new_game(["Anna", "Bram"]).id)
        >>> len(club.games()), len(club.games(deleted=True))
        (0, 1)
        """
        self._set_deleted(game_id, True)

    def restore(self, game_id: str) -> None:
        """Bring a deleted game back.

        Args:
            game_id: Its id, from `games(deleted=True)`.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.delete(game.id)
        >>> club.restore(game.id)
        """
        self._set_deleted(game_id, False)

    def players(self, *, retired: bool | None = None) -> list[str]:
        """Everyone who has a game here, those of the latest games first.

        Args:
            retired: With False only those to offer for a new game, and with True only the others.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.players()
        ['Anna', 'Bram']
        """
        with self._file.reading() as db:
            everyone, gone = players.regulars(db), players.retired(db)
        return [name for name in everyone if retired is None or (name in gone) == retired]

    def retire(self, player: str, retired: bool = True) -> None:
        """Stop offering a player for new games. Their history stays, and they can still be seated.

        Args:
            player: Their name.
            retired: False offers them again.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Otto"])
        >>> club.retire("Otto")
        >>> club.players(retired=False)
        ['Anna']
        """
        with self._file.writing() as db:
            players.retire(db, player, retired=retired)

    def colors(self) -> dict[str, str]:
        """Each player's colour in the charts. It stays the same as games are added.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.colors()["Anna"]
        '#1f7fc4'
        """
        with self._file.reading() as db:
            known = players.colors(db)
            return {player: known[player] for player in players.regulars(db)}

    def recolor(self, player: str, color: str | None) -> None:
        """Choose a player's colour.

        Args:
            player: Their name.
            color: Any that matplotlib knows; None leaves it to us.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.recolor("Anna", "teal")
        >>> club.colors()
        {'Anna': '#008080', 'Bram': '#e69f00'}
        """
        with self._file.writing() as db:
            players.recolor(db, player, color)

    def rename(self, player: str, name: str) -> None:
        """Give a player another name, in every game.

        An import counts the former name as this player, until someone else has it.

        Args:
            player: Their present name.
            name: The new one.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.rename("Bram", "Abraham")
        >>> club.players()
        ['Anna', 'Abraham']
        """
        with self._file.writing() as db:
            players.rename(db, player, name)

    def merge(self, name: str, into: str) -> None:
        """Count a name as another player's, in later imports too. Not for two who sat together.

        It warns of any game that so turns out to be in the club twice.

        Args:
            name: The spelling that goes.
            into: The player whom it stands for.

        >>> club = bs.Club()
        >>> games = club.new_game(["Anna", "Daniel"]), club.new_game(["Anna", "Daniël"])
        >>> club.merge("Daniel", into="Daniël")
        >>> club.players()
        ['Anna', 'Daniël']
        """
        with self._file.writing() as db:
            notices = duplicates.merge(db, name, into)
        _warn_of(notices)

    def unmerge(self, name: str) -> None:
        """Undo a merge: the name gets its own games back, and the two are kept apart.

        Args:
            name: The spelling that was merged.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.merge("Annie", into="Anna")
        >>> club.unmerge("Annie")
        """
        with self._file.writing() as db:
            players.unmerge(db, name)

    def keep_apart(self, name: str, other: str) -> None:
        """Say that two names are two people, so that `near_names` no longer suggests them.

        Args:
            name: One of them.
            other: The other.

        >>> club = bs.Club()
        >>> games = club.new_game(["Anna", "Cas"]), club.new_game(["Hanna", "Cas"])
        >>> club.keep_apart("Hanna", "Anna")
        >>> club.near_names()
        []
        """
        with self._file.writing() as db:
            near_names.keep_apart(db, name, other)

    def merges(self) -> dict[str, str]:
        """Each merged name, and the name that it was merged into.

        >>> club = bs.Club()
        >>> game = club.new_game(["Anna", "Bram"])
        >>> club.merge("Annie", into="Anna")
        >>> club.merges()
        {'Annie': 'Anna'}
        """
        with self._file.reading() as db:
            return players.merges(db)

    def near_names(self, rounds: pd.DataFrame | None = None) -> list[tuple[str, str]]:
        """Pairs of names that may be one person, as arguments for `merge`. Nothing is merged.

        Args:
            rounds: Games whose names are compared too, before they are added.

        >>> club = bs.Club()
        >>> games = club.new_game(["Anna", "Daniël"]), club.new_game(["Anna", "Daniel"])
        >>> club.near_names()
        [('Daniel', 'Daniël')]
        """
        with self._file.reading() as db:
            return near_names.suggestions(db, rounds)

    def _own(self, key: str) -> str | None:
        with self._file.reading() as db:
            return insignia.insignia_in(db, key).get(key)

    def _set_deleted(self, game_id: str, deleted: bool) -> None:
        with self._file.writing() as db:
            if not tables.set_deleted(db, str(game_id), deleted):
                raise ClubError("club.no_such_game", game=game_id)

    def __repr__(self) -> str:
        return f"Club({str(self.path)!r})"


def _warn_of(messages: list[Message]) -> None:
    for message in messages:
        warn(message)


def file_of(club: Club) -> ClubFile:
    """The file behind a club, for the parts of this package that ask it their own questions."""
    return club._file  # noqa: SLF001
