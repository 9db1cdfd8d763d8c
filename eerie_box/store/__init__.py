"""What the box keeps on disk: tales, moves, writing and tag bindings."""
