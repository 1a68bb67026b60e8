"""Downloads, the cache and OpenML."""
