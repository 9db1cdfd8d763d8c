"""A companion for horror games played by candlelight."""
