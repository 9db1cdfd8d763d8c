"""The Silence: a decaying mirror of our world, and a setting for `zener` and `silence`."""
