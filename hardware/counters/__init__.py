"""Drivers for the Counters port."""
