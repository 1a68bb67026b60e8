"""The generated parts of the manual, and what MkDocs needs in order to build its site."""
