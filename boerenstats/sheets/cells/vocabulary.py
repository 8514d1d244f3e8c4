"""The words on a score sheet: English and Dutch, and after a bar German and French."""

import re
from functools import lru_cache
from typing import Any

from boerenstats.scoring.names import words_in

OF_A_PLAYER = ("bid", "tricks", "hit", "points", "total", "adjustment", "penalty")
OF_A_ROUND = ("game", "date", "label", "round", "cards", "trump", "dealer")
ROLES = (*OF_A_ROUND, "player", *OF_A_PLAYER)
FINAL = "final"  # the total of a whole game; only a user can give this role
OTHER = "other"  # a known word for something that is not read
SCORES = ("points", "total")
LONGEST = 80  # characters in a heading, a name or a score; more is a remark


def _by_word(table: dict[Any, str]) -> dict[str, Any]:
    return {word: key for key, words in table.items() for word in words.replace("|", "").split()}


# In a heading of several words the role that stands first here wins: "tricks bid" is a bid.
_HEADINGS = {
    OTHER: """note notes comment comments remark remarks opmerking opmerkingen notitie notities
        check controle sum som rank ranking place plaats plek position positie seat stoel order
        volgorde winner winnaar wins leader leider average avg mean gemiddelde gem difference diff
        verschil off over under onder index location locatie percentage accuracy games spellen
        potjes played gespeeld duration bonus hook scoring puntentelling rule rules regels time
        tijd minutes minuten mins duur stake stakes inzet finished cost costs fee kosten inleg
        contributie euro jackpot drinks beers bier drankjes | kasse einsatz notiz bemerkung platz
        rang sieger gewinner schnitt durchschnitt differenz dauer remarque classement gagnant
        moyenne ecart duree""",
    "dealer": "dealer deler gever delen schudder | geber donneur",
    "date": "date datum day dag when wanneer timestamp speeldatum speeldag | spieltag jour",
    "trump": "trump trumps troef troefkleur suit kleur | trumpf farbe atout couleur",
    "label": "label tag occasion event gelegenheid",
    "hit": """hit hits status success successful correct goed juist raak gelukt ok exact outcome
        | treffer reussi""",
    "cards": "cards card kaarten kaart krt size handsize dealt gedeeld handgrootte | karten cartes",
    "penalty": "penalty penalties strafpunten straf | strafe strafpunkte penalite",
    "adjustment": "adjustment adjustments correction correctie | korrektur",
    "total": """total totals totaal totalen tot stand tussenstand eindstand standing standings
        running cumulative cumulatief cum cumul subtotal subtotaal saldo totaalscore eindscore
        final eindtotaal totaalstand | summe gesamt gesamtpunkte punktestand zwischenstand endstand
        somme totaux""",
    "points": """points point pts pt punten punt pnt ptn score scores rondescore rondepunten
        | punkte""",
    "bid": """bid bids bidded bod boden geboden bieding biedingen bieden biedt voorspeld
        voorspelling voorspellingen voorsp gevraagd vraag vragen gezegd gok gegokt call calls
        called bet bets guess guessed predicted prediction predictions estimate contract wanted
        declared geroepen verwacht expected voorspelde gevraagde | ansage ansagen angesagt
        gebot vorhersage tipp annonce annonces pari contrat enchere""",
    "tricks": """tricks trick slagen slag taken took take won made got actual actuals gehaald
        gehaalde behaald behaalde gemaakt gemaakte gewonnen werkelijk gekregen result results
        resultaat uitslag achieved | stich stiche gemacht ergebnis pli plis levee levees realise
        realises""",
    "game": """game spel potje pot partij match session sessie wedstrijd spelnummer spelnr avond
        | spiel partie abend jeu soiree""",
    "round": """round rounds ronde rondes ronden rondje rnd rd hand hands deal beurt rondenummer
        | runde runden manche manches tour donne""",
    "player": """player players speler spelers name names naam namen who wie person spelersnaam
        | spieler spielerin joueur joueurs joueuse nom""",
}
_ROLE_OF_WORD = _by_word(_HEADINGS)
_FILLER = {"of", "the", "number", "no", "nr", "num", "n", "nummer", "aantal", "per", "in", "id"}
_FILLER |= {"count", "this", "deze", "van", "de", "het", "each", "so", "far", "after", "na"}
_FILLER |= {"anzahl", "der", "nombre", "numero", "du", "des"}
SUMS = {"total", "totals", "totaal", "totalen", "eindstand", "final", "sum", "som"}
SUMS |= {"summe", "gesamt", "endstand", "somme", "totaux"}
_PHRASES = {
    "made bid": "hit",
    "bid made": "hit",
    "made it": "hit",
    "bod gehaald": "hit",
    "played on": "date",
    "played at": "date",
    "date played": "date",
    "gespeeld op": "date",
    "date time": "date",
    "cards played": "cards",
    "tricks available": "cards",
    "game score": OTHER,
    "no": "round",
    "nr": "round",
}

_YES = """yes y ja j true waar made hit goed gehaald raak gelukt ok correct success won v ✓ ✔ √ ✅ ☑
    | oui"""
_NO = """no n nee false onwaar miss missed mis fout gemist nat burn burned burnt bust set down
    failed fail wrong lost x ✗ ✘ × ❌ ✕ | nein non"""
MARKS = {"made bid": True, "missed bid": False, "not made": False, "niet gehaald": False}
MARKS |= _by_word({True: _YES, False: _NO})

_SUITS = {
    "clubs": "clubs club klaveren klaver klavers ♣ ♧ c k | kreuz trefle trèfle",
    "diamonds": "diamonds diamond ruiten ruit ♦ ♢ d r | karo carreau",
    "hearts": "hearts heart harten ♥ ♡ ❤ h | herz coeur cœur",
    "spades": "spades spade schoppen ♠ ♤ s | pik pique",
    "none": "none nt sa sans geen zonder notrump notrumps geentroef zondertroef sansatout | ohne",
}
TRUMPS = _by_word(_SUITS)
_NOT_ENGLISH = """boerenbridge kaartavond datum speeldatum avond spel potje ronde rondes rondje
    kaarten speler naam bod geboden voorspeld gevraagd slagen gehaald punten totaal tussenstand
    eindstand uitslag troef deler
    spieltag spiel runde karten spieler ansage stiche punkte summe gesamt trumpf
    partie manche cartes joueur annonce plis levees atout donneur"""
NOT_ENGLISH = frozenset(
    _NOT_ENGLISH.split()
)  # words that show a sheet to be Dutch, German or French


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    """What a heading says that its cells hold, if every word of it is known."""
    words = words_in(
        re.sub(r"(?<=\S)\s*[(\[][^()\[\]]{0,20}[)\]]$", _without_unit, heading[:LONGEST])
    )
    if phrase := _PHRASES.get("nr" if heading == "#" else " ".join(words)):
        return phrase
    roles = {_ROLE_OF_WORD.get(word) for word in words if word not in _FILLER}
    if None in roles:
        return None
    if "total" in roles and roles & {"bid", "tricks", "hit"}:
        return OTHER
    if {"round", "total"} <= roles and words[0] in ("round", "hand", "ronde"):
        return "points"
    return next((role for role in _HEADINGS if role in roles), None)


def _without_unit(brackets: re.Match[str]) -> str:
    """Keep "Score (total)" and "Round (3)" whole, and drop the unit of "Made (y/n)"."""
    words = words_in(brackets[0])
    return brackets[0] if all(w in _ROLE_OF_WORD or w.isdigit() for w in words) else ""


def trump_of(text: str) -> str | None:
    """The trump that a cell names."""
    return TRUMPS.get(re.sub(r"[\s.\ufe0f-]", "", text.casefold()))
