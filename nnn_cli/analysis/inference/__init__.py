"""Tests of significance, intervals and ranks."""
