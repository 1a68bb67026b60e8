"""The kinds of table that a study can ask for."""
