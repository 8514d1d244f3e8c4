"""The club as its users see it."""

import datetime as dt
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import pandas as pd

from boerenstats.club.backups import conflicts, restoring
from boerenstats.club.competitions.competition import Season, choice_of_games, with_competitions
from boerenstats.club.competitions.tournament import Tournament, planned, start
from boerenstats.club.errors import ClubError
from boerenstats.club.file import ClubFile, club_file
from boerenstats.club.importing import adding, duplicates
from boerenstats.club.importing.outcomes import dated, dates_ahead, offers_in, with_dealers
from boerenstats.club.storage import listing, near_names, plans, players, tables
from boerenstats.club.storage.ledger import FileLedger
from boerenstats.club.storage.players import check_newcomers
from boerenstats.club.storage.reading import read_rounds
from boerenstats.competitions.plans import SeasonPlan, clean_title
from boerenstats.competitions.scheme import Scheme, given_scheme
from boerenstats.files import clean_path
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.game import Game, game_from, ledger_of
from boerenstats.scoring.game_ids import random_id
from boerenstats.scoring.limits import check_storable
from boerenstats.scoring.rules import Rules
from boerenstats.scoring.validation import ask_about_date, clean_date, clean_label, on_or_off
from boerenstats.scoring.which_game import WhichGame
from boerenstats.text import BoerenstatsWarning, Message, Words, warn


class Club:
    """Every game of one family or club, in one file: `club.db` in the home folder, or `path`.

    It takes in whatever the copies in `backups` have and the file lacks, with a warning.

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

    def new_game(
        self,
        players: Iterable[str],
        rules: Rules | None = None,
        *,
        dealer: str | None = None,
        date: dt.date | str | None = None,
        label: str | None = None,
    ) -> Game:
        """A `Game` that is saved at every change. Its date is today unless one is given."""
        day = dt.date.today() if date is None else date
        facts = ledger_of(Game(players, rules, dealer=dealer, date=day, label=label)).facts
        check_storable(facts)
        with self._file.writing() as db:
            check_newcomers(db, facts.seats)
            tables.insert(db, facts, changed=time.time())
        ask_about_date(facts.date, played=False)
        return self.game(facts.id)

    def game(self, game: WhichGame) -> Game:
        """A stored game, to go on with or to correct."""
        with self._file.reading() as db:
            game_id = listing.id_of(db, game)
        return game_from(FileLedger(self._file, game_id))

    def games(self, *, deleted: bool = False) -> pd.DataFrame:
        """A row for each game in playing order; or for each deleted one.

        A game of final totals alone has 0 `rounds`.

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
        """The rounds frame. Both dates are inclusive, and either leaves out undated games.

        A year ("2025") or a month ("2025-12") stands for the whole of it. Charts of these
        rounds have the club's `colors`, and what is shared of them knows its competitions.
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
        r"""Keep the games of a rounds frame, all or none, and give the ids of those that are new.

        Later rounds of a known game arrive. A copy that differs otherwise brings a warning, and is
        taken only with `replace`; `Game.undo` takes either back. `label` is for the new games, and
        `date` is that of a single game, or else of those that have none. In games that do not say
        who dealt, the deal goes round from `dealer`, as in `Game.rotate_deal`.

        Another club, or the path of its file or JSON export, is taken with all that it holds.
        If the club does not play the standard rule, a sheet without points must have been read
        with `scoring=`.

        >>> club, rounds = bs.Club(), bs.read("cards,Anna,Bram\n1,1/1=12,1/0=-2")
        >>> len(club.add(rounds, label="family", date="2019-12-25")), len(club.add(rounds))
        (1, 0)
        """
        tag, day, replaces = clean_label(label), clean_date(date), on_or_off(replace, "replace")
        people = adding.People()
        if isinstance(rounds, Club | str | os.PathLike):
            from boerenstats.club.importing.files import club_at  # it loads the sheet readers

            delivery = club_at(rounds.path if isinstance(rounds, Club) else rounds)
            offers, people = delivery.offers, delivery.people
        else:
            offers = offers_in(rounds)
        offers = with_dealers(dated(offers, day), dealer)
        added = adding.add(self._file, offers, tag, people=people, replace_all=replaces)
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
        """A competition over the games that `rounds` gives for these filters, now and later.

        Games that were played in a tournament count only with `tournaments=True`.

        >>> club = bs.Club()
        >>> season = club.new_season("2026", bs.Scheme([3, 2, 1]), since="2026", until="2026")
        >>> club.new_game(["Anna", "Bram"], date="2026-01-09").record_totals([87, 112])
        >>> season.standings["points"].to_dict()
        {'Bram': 3.0, 'Anna': 2.0}
        """
        games = choice_of_games(since, until, label, on_or_off(tournaments, "tournaments"))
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
        """A tournament that is seated as `seating` does. Every table plays the hands of a full one.

        The default scheme is `Scheme("share")`. One that favours a size of table brings a warning.
        Without a `date`, each game is of the day on which it is opened.

        >>> tournament = bs.Club().new_tournament("Kerst", list("ABCDEFG"), table_size=4)
        >>> [len(tournament.game(table).players) for table in (1, 2)]
        [4, 3]
        """
        options = {"sessions": sessions, "date": date, "seed": seed}
        return start(
            self._file, planned(name, players, rules, scheme, table_size=table_size, **options)
        )

    def competition(self, name: str) -> Season | Tournament:
        """A stored season or tournament, by its name or its id."""
        with self._file.reading() as db:
            plan = plans.find(db, name)
        return (Season if isinstance(plan, SeasonPlan) else Tournament)(self._file, plan.id)

    def competitions(self, *, deleted: bool = False) -> pd.DataFrame:
        """A row for each season and tournament, the oldest first; or for each deleted one.

        >>> list(bs.Club().competitions().columns)
        ['competition', 'name', 'kind', 'scheme']
        """
        wanted = on_or_off(deleted, "deleted")
        with self._file.reading() as db:
            rows = [
                (p.id, p.name, p.kind, p.scheme) for p in plans.load_all(db) if p.deleted == wanted
            ]
        types = {"competition": TEXT, "name": TEXT, "kind": TEXT, "scheme": "object"}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    def export(
        self, path: str | os.PathLike[str], *, language: str | None = None, separator: str = ","
    ) -> None:
        """Save the whole club as `.json`, or its rounds as `.csv` or `.xlsx` as `write` does."""
        from boerenstats.club import exporting  # it loads the sheet readers

        exporting.export(self._file, path, Words(language), separator)

    @classmethod
    def from_export(
        cls, path: str | os.PathLike[str], to: str | os.PathLike[str] | None = None
    ) -> Self:
        """The club in a JSON export, restored into a club file that has no games yet."""
        from boerenstats.club import exporting
        from boerenstats.sheets import export_at

        document = export_at(clean_path(path))
        exporting.restore(file := club_file(to, "to"), document)
        return cls(file.path)

    @classmethod
    def from_backup(
        cls, path: str | os.PathLike[str] | None = None, to: str | os.PathLike[str] | None = None
    ) -> Self:
        """The club in a backup, put in the place of `to`: by default the home folder's club file.

        Without a `path` it has every change that any computer's copy has. With a dated backup it
        goes back to that moment, on the other computers too. The file that it replaces is set
        aside, with a warning that says where, and never deleted.
        """
        if aside := restoring.restore(club_file(to, "to").keeper, path):
            _warn_of([aside])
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
        """End a conflict, on every computer, by keeping this `version` from `conflicts`."""
        with self._file.writing() as db:
            notices = conflicts.pick(db, str(version))
        _warn_of(notices)

    def delete(self, game_id: str) -> None:
        """Take a game out of all lists and statistics, until it is restored.

        >>> club = bs.Club()
        >>> club.delete(club.new_game(["Anna", "Bram"]).id)
        >>> len(club.games()), len(club.games(deleted=True))
        (0, 1)
        """
        self._set_deleted(game_id, True)

    def restore(self, game_id: str) -> None:
        """Bring a deleted game back."""
        self._set_deleted(game_id, False)

    def players(self) -> list[str]:
        """Everyone who has a game here, those of the latest games first."""
        with self._file.reading() as db:
            return players.regulars(db)

    def colors(self) -> dict[str, str]:
        """Each player's colour in the charts. It stays the same as games are added."""
        with self._file.reading() as db:
            known = players.colors(db)
            return {player: known[player] for player in players.regulars(db)}

    def recolor(self, player: str, color: str | None) -> None:
        """Choose a player's colour, by any name that matplotlib knows; None leaves it to us.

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
        """Undo a merge: the name gets its own games back, and the two are kept apart."""
        with self._file.writing() as db:
            players.unmerge(db, name)

    def keep_apart(self, name: str, other: str) -> None:
        """Say that two names are two people, so that `near_names` no longer suggests them.

        >>> club = bs.Club()
        >>> games = club.new_game(["Anna", "Cas"]), club.new_game(["Hanna", "Cas"])
        >>> club.keep_apart("Hanna", "Anna")
        >>> club.near_names()
        []
        """
        with self._file.writing() as db:
            near_names.keep_apart(db, name, other)

    def merges(self) -> dict[str, str]:
        """Each merged name, and the name that it was merged into."""
        with self._file.reading() as db:
            return players.merges(db)

    def near_names(self, rounds: pd.DataFrame | None = None) -> list[tuple[str, str]]:
        """Pairs of names that may be one person, as arguments for `merge`. Nothing is merged.

        The names in `rounds`, which need not have been added yet, are compared too.

        >>> club = bs.Club()
        >>> games = club.new_game(["Anna", "Daniël"]), club.new_game(["Anna", "Daniel"])
        >>> club.near_names()
        [('Daniel', 'Daniël')]
        """
        with self._file.reading() as db:
            return near_names.suggestions(db, rounds)

    def _set_deleted(self, game_id: str, deleted: bool) -> None:
        with self._file.writing() as db:
            change = "UPDATE games SET deleted = ?, revision = revision + 1 WHERE id = ?"
            if not db.execute(change, (deleted, str(game_id))).rowcount:
                raise ClubError("club.no_such_game", game=game_id)

    def __repr__(self) -> str:
        return f"Club({str(self.path)!r})"


def _warn_of(messages: list[Message]) -> None:
    for message in messages:
        warn(BoerenstatsWarning(message.key, **message.fields))


def file_of(club: Club) -> ClubFile:
    """The file behind a club, for the parts of this package that ask it their own questions."""
    return club._file  # noqa: SLF001
