"""From a study to stored predictions."""
