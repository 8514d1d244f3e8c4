"""The form for seasons and tournaments."""

from boerenstats.widgets.competition.form import Competitions

__all__ = ["Competitions"]
