"""Putting a model into words, for the methods section."""
