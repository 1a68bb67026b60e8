"""A user's own code and predictions."""
