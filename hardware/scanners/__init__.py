"""Drivers for the Scanner port."""
