"""Measures, tests of significance and verdicts: pure functions of stored fits."""
