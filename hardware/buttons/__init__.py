"""Drivers for the Buttons port."""
