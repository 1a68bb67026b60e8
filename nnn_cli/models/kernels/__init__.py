"""Inner loops, compiled by numba. Sizes are run-time values, so each is compiled once."""
