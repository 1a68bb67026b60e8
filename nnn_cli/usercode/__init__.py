"""The one loader of the user's Python files: her models, measures and splits."""
