"""The NNN as a combiner of classifiers, and the classifiers that it combines by default."""
