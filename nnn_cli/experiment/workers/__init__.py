"""The processes that fit, here or on a cluster."""
