"""Telling how a user's text file is encoded."""

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"


def encoding_of(content: bytes) -> str:
    """The name of a Python codec. Bytes that are no text then fail to decode."""
    from chardet import detect

    found = detect(
        content,
        max_bytes=len(content) or 1,
        include_encodings=_ENCODINGS.split(),
        compat_names=False,
        no_match_encoding="utf-8",
    )
    if found["encoding"] in ("utf-16-le", "utf-16-be"):  # chardet takes swapped digits for Chinese
        return "utf-16-le" if "\n" in content.decode("utf-16-le", "replace") else "utf-16-be"
    return (found["encoding"] or "utf-8").replace("ascii", "utf-8")
