"""The rules of FreeCell. No hardware, clock, files or randomness of its own."""

try:
    from micropython import const
except ImportError:

    def const(value: object) -> object:  # type: ignore[misc]
        """Stand in for the marker with which the device's compiler inlines a constant."""
        return value
