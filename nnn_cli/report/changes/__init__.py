"""The one comparison of two studies' JSON, which `diff` shows and `verify` judges."""
