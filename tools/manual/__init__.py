"""What MkDocs needs in order to build the manual: hooks, examples and generated references."""
