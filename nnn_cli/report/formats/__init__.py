"""A document as files, or in a terminal."""
