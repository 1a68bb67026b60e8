"""The kinds of claim that a study can state."""
