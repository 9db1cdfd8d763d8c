"""`eerie-box doctor`: what is plugged in, whether it works, and if not, why not."""
