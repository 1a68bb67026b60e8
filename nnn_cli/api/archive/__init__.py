"""A study as one zip file, to deposit or to hand over."""
