"""Normalizing Neural Networks."""
