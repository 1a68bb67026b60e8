"""Compiled code follows a model's indices without checking them, so they are checked here."""
