"""Looking into an estimator for its parts, seeds and traits."""
