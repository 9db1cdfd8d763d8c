"""What the games for a party of named characters have in common."""
