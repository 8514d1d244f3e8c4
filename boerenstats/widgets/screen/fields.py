"""What was typed into a page's inputs, as the values that the core takes."""

from typing import Any

Fields = dict[str, Any]  # by the inputs' names: text, or a bool for a checkbox


def typed_number(text: object) -> Any:
    """A field's whole number; None if it is blank; else the text, for the core to refuse."""
    cleaned = str(text).strip().replace("−", "-")
    try:
        return int(cleaned)
    except ValueError:
        return cleaned or None


def typed_numbers(text: object) -> list[Any]:
    """A field's list of numbers, parted by commas or spaces."""
    return [typed_number(part) for part in str(text).replace(",", " ").replace(";", " ").split()]
