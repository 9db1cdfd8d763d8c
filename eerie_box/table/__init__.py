"""The one path that every command takes, whether from a card, a button, a phone or a script."""
