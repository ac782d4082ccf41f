"""The stores' former home, until its last users import them from firmware.saves."""

from firmware.saves import RING_NAME, RING_SIZE, board_stores

__all__ = ["RING_NAME", "RING_SIZE", "board_stores"]
