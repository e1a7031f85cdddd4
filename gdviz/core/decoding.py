"""How a user's text file is written: its encoding, and the names of what may separate its cells."""

ENCODINGS = {"ascii": "ASCII", "utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
_BY_NAME = {name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t", "pipe": "|", "whitespace": " "}


def separator_of(typed: str) -> str | None:
    """The character that a user means, by itself or by its name."""
    mark = _BY_NAME.get(typed.casefold().removesuffix("s"), typed)
    return mark if len(mark) == 1 and mark not in '"\r\n' else None


def encoding_of(content: bytes) -> str | None:
    """The first of `ENCODINGS` in which the content is valid, if any. UTF-16 needs its byte-order mark.

    A table's few words are too little to judge by how the text looks, so the options turn that judgement off. They
    also keep a config's `encoding:` key, which is about the data, from counting as a declaration.
    """
    from charset_normalizer import from_bytes

    matches = from_bytes(
        content, cp_isolation=list(ENCODINGS), steps=1, chunk_size=1, threshold=100, preemptive_behaviour=False
    )
    best = matches.best()
    return best.encoding if best else None
