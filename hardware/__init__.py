"""The hardware abstraction layer: five ports, their drivers and mocks. It knows no game."""
