"""Saved models: writing one, and opening one without trusting it."""
