"""Every word that a user reads, in English and Dutch, and the templates that show them."""

from boerenstats.text.arguments import wrong_kind
from boerenstats.text.catalogue import LANGUAGES, ArgumentError, BoerenstatsError, Words
from boerenstats.text.messages import (
    BoerenstatsWarning,
    Message,
    collected_warnings,
    warn,
    warnings_to,
)
from boerenstats.text.progress import progress, progress_to
from boerenstats.text.rendering import render

__all__ = [
    "LANGUAGES",
    "ArgumentError",
    "BoerenstatsError",
    "BoerenstatsWarning",
    "Message",
    "Words",
    "collected_warnings",
    "progress",
    "progress_to",
    "render",
    "warn",
    "warnings_to",
    "wrong_kind",
]
