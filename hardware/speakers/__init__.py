"""Drivers for the Speaker port."""
