"""The kinds of plot that a study can ask for."""
