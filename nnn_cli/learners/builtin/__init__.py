"""The baselines and peers that have short names."""
