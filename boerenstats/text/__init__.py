"""Every word that a user reads, in English and Dutch, and the templates that show them."""

from boerenstats.text.catalogue import LANGUAGES, Words
from boerenstats.text.messages import BoerenstatsError, BoerenstatsWarning, Message, warn
from boerenstats.text.progress import progress
from boerenstats.text.rendering import render

__all__ = [
    "LANGUAGES",
    "BoerenstatsError",
    "BoerenstatsWarning",
    "Message",
    "Words",
    "progress",
    "render",
    "warn",
]
