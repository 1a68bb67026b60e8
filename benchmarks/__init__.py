"""Speed and memory, each beside a peer in the same run. Start with `make bench`."""
