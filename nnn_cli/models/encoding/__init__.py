"""From a raw table to integer codes and counts."""
