"""Telling how a user's text file is encoded."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MOST_MESS = 3.0  # the library's default suits prose, and refuses some tables of names and units


def _is_text(decoded: str, content: bytes) -> bool:
    """Most bytes decode as UTF-16, but then lose their line ends."""
    return "\0" not in decoded and ("\n" in decoded or "\r" in decoded or content.count(b"\n") < 2)


def encoding_of(content: bytes) -> str | None:
    """The name of a Python codec, or None if the bytes are not text."""
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=_MOST_MESS)
    ranked = [match.encoding for match in matches if _is_text(str(match), content)]
    # The library ranks by language, and so puts Windows-1252 first for a UTF-8 "Łódź" or "€5".
    return "utf_8" if "utf_8" in ranked else next(iter(ranked), None)
