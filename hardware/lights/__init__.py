"""Lights in the room, which follow the flame from across the network."""
