"""Which rows train and which test. A scheme is one file."""
