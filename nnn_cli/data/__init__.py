"""From catalogue names, files and OpenML ids to a `Dataset`."""
