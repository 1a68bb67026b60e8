"""Naive Bayes, and the models that reweight its table."""
