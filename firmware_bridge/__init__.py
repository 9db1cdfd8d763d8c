"""Talks to the firmware at the far end of a serial wire: codecs, a link and emulators."""
