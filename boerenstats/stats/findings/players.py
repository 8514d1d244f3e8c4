"""Findings on players: who leads, who is best, who beats whom, and who has got better."""

from dataclasses import replace

import pandas as pd
from scipy import special

from boerenstats.stats.findings.evidence import MOST_NAMES, contenders, leader
from boerenstats.stats.findings.finding import Finding, Line, counted, ranking
from boerenstats.stats.intervals import TAIL
from boerenstats.stats.recordbook import some_names
from boerenstats.stats.wording import chance_in_words, heading
from boerenstats.text import Words

_SURELY_BEST = 0.95


def leaderboard(table: pd.DataFrame, words: Words) -> Finding:
    """Who finishes above most opponents. Luck alone gives half."""
    table = table.dropna(subset="beaten")
    if table.empty:
        return Finding(words("plots.no_games"))
    lines = ranking(table, "beaten", "share", counted(table["wins"], "findings.wins", words), words)
    found = leader("leaderboard", table, "beaten", "share", words, par=0.5)
    return replace(found, lines=lines, legend=heading("beaten", words), par=0.5)


def ratings(table: pd.DataFrame, words: Words) -> Finding:
    """Who is best. A rating allows for luck already, so its own interval decides."""
    if table.empty:
        return Finding(words("plots.no_games"))
    field = contenders(table, "rating")
    player, top = field.index[0], field.iloc[0]
    if len(field) > 1 and top["best"] >= _SURELY_BEST and top["low"] > 0:
        verdict = "best"
    elif top["low"] > 0:
        verdict = "above"
    else:
        verdict = "unsure" if len(field) > 1 else "alone"
    chance = words(
        "findings.chance_best", player=player, chance=chance_in_words(top["best"], words)
    )
    games = counted(table["games"], "common.games", words)
    return Finding(
        words(f"findings.ratings_{verdict}", player=player),
        chance if len(field) > 1 else "",
        ranking(table, "rating", "change", games, words),
        legend=words("findings.ratings_legend"),
        par=0.5,
        is_claim=verdict in ("best", "above"),
    )


def skill_share(table: pd.DataFrame, words: Words) -> Finding:
    """Whether one game is mostly skill or mostly luck."""
    if table.empty:
        return Finding(words("plots.no_games"))
    low, high = table["low"]["game"], table["high"]["game"]
    if high < 0.5:
        verdict = "luck"
    elif low > 0:
        verdict = "skill" if low > 0.5 else "both"
    else:
        verdict = "unsure"
    return Finding(words(f"findings.skill_{verdict}"), is_claim=low > 0)


def form_change(table: pd.DataFrame, words: Words) -> Finding:
    """Who has got better or worse. The table's intervals hold for all players together."""
    if table.empty:
        return Finding(words("findings.form_too_few"))
    table = table.sort_values("change", ascending=False, kind="stable")
    games = counted(table["games_before"] + table["games_after"], "common.games", words)
    lines = ranking(table, "change", "change", games, words)
    steady = "findings.form_steady" if len(table) > 1 else "findings.form_alone"
    headline, caveat = words(steady, player=table.index[0]), words("findings.may_be_luck")
    better, worse = table.index[table["low"] > 0], table.index[table["high"] < 0]
    if changed := list(better if len(better) else worse):
        key = "findings.form_better" if len(better) else "findings.form_worse"
        headline = words(key, players=some_names(changed, words, MOST_NAMES), count=len(changed))
        caveat = words("findings.no_luck")
    legend = words("findings.form_legend")
    return Finding(headline, caveat, lines, legend, par=0.5, is_claim=bool(changed))


def head_to_head(table: pd.DataFrame, words: Words) -> Finding:
    """One player's nemesis and their record against each opponent, or else everyone's nemesis."""
    if table.empty:
        return Finding(words("plots.no_games"))
    pairs = table.reset_index()
    pairs["luck"] = special.bdtr(pairs["wins"], pairs["wins"] + pairs["losses"], 0.5)
    pairs["sure"] = pairs["luck"] <= 2 * TAIL / len(pairs)
    return (_nemesis if pairs["player"].nunique() == 1 else _rivalries)(pairs, words)


def _nemesis(pairs: pd.DataFrame, words: Words) -> Finding:
    pairs = pairs.sort_values(["nemesis", "share", "games"], ascending=[False, True, False])
    worst = pairs.to_dict("records")[0]
    lines = [
        Line(
            pair["opponent"],
            words("common.games", count=pair["games"]),
            f"{pair['wins']}–{pair['losses']}",
            player=pair["opponent"],
            bar=(0, pair["share"]),
        )
        for pair in pairs.to_dict("records")
    ]
    said = {name: worst[name] for name in ("player", "opponent", "losses")}
    legend = words("findings.nemesis_legend", **said)
    if not worst["nemesis"]:
        return Finding(words("findings.nemesis_none", **said), "", lines, legend, par=0.5)
    verdict = "sure" if worst["sure"] else "unsure"
    caveat = words(f"findings.ahead_{verdict}", count=worst["games"], **said)
    headline = words(f"findings.nemesis_{verdict}", **said)
    return Finding(headline, caveat, lines, legend, 0.5, worst["opponent"], worst["sure"])


def _rivalries(pairs: pd.DataFrame, words: Words) -> Finding:
    pairs = pairs.sort_values("luck", kind="stable")
    lines = [
        Line(
            pair["player"],
            words("findings.against", opponent=pair["opponent"]),
            f"{pair['wins']}–{pair['losses']}",
            player=pair["player"],
        )
        for pair in pairs[pairs["nemesis"]].to_dict("records")
    ]
    worst, legend = pairs.to_dict("records")[0], words("findings.rivalry_legend")
    if not worst["sure"]:
        return Finding(words("findings.rivalry_none"), words("findings.may_be_luck"), lines, legend)
    said = {name: worst[name] for name in ("player", "opponent", "losses")}
    caveat = words("findings.ahead_sure", count=worst["games"], **said)
    return Finding(words("findings.rivalry_sure", **said), caveat, lines, legend, is_claim=True)
