"""The form of a name in which two ways of typing it compare equal."""

import unicodedata


def caseless(name: str) -> str:
    """Without letter case, with one space between its words, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
