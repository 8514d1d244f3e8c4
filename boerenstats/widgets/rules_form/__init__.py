"""The one form for house rules, which the pad, the paper sheet and the card table embed."""

from boerenstats.widgets.rules_form.form import RulesForm

__all__ = ["RulesForm"]
