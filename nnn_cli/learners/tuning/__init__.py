"""Choosing settings on training rows."""
