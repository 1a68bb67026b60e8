"""Estimators and their kernels. Nothing here opens a file or prints."""
