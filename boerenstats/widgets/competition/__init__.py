"""The form for seasons and tournaments."""

from boerenstats.widgets.competition.form import CompetitionsForm

__all__ = ["CompetitionsForm"]
