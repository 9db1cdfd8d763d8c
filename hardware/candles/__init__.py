"""Drivers for the Candles port."""
