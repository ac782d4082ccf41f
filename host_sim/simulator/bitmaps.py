"""displayio's Bitmap and the parts of bitmaptools that the firmware uses, on NumPy.

Blinka's work a pixel at a time, and accept what the handheld refuses.
"""

import io
from typing import Any

import displayio
import numpy

Pixels = numpy.ndarray[Any, Any]


class Bitmap(Pixels, displayio.Bitmap):  # type: ignore[misc]
    """One long row of pixels, as the handheld's buffer is. `rows` shows it as a picture."""

    rows: Pixels

    def __new__(cls, width: int, height: int, value_count: int) -> "Bitmap":
        return numpy.zeros(width * height, numpy.uint16).view(cls)

    def __init__(self, width: int, height: int, value_count: int) -> None:
        displayio.Bitmap.__init__(self, 1, 1, value_count)
        self._bmp_width, self._bmp_height = width, height
        self.rows = self.view(numpy.ndarray).reshape(height, width)
        self.mask = value_count - 1

    def __del__(self) -> None:
        pass


class PixelFile(io.BytesIO):
    def readinto(self, buffer: Any, size: int | None = None) -> int:
        """On the handheld, this takes the most bytes to read."""
        return super().readinto(memoryview(buffer).cast("B")[:size])


def fill_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    _area(bitmap, x1, y1, x2, y2)[:] = value


def arrayblit(
    bitmap: Bitmap, data: Any, x1: int, y1: int, x2: int, y2: int, skip_index: int | None = None
) -> None:
    area = _area(bitmap, x1, y1, x2, y2)
    if isinstance(data, Bitmap):
        values = numpy.ndarray(area.shape, numpy.uint16, data)
    else:
        values = numpy.asarray(memoryview(data))[: area.size].reshape(area.shape)
    _copy(area, values if bitmap.mask == 0xFFFF else values & bitmap.mask, values, skip_index)


def blit(
    bitmap: Bitmap,
    source: Bitmap,
    x: int,
    y: int,
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    *,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    """What would overhang the right or the bottom is left out."""
    height, width = bitmap.rows.shape
    values = _area(source, x1, y1, x2, y2)[: height - y, : width - x]
    area = _area(bitmap, x, y, x + values.shape[1], y + values.shape[0])
    if skip_source_index is None:
        _copy(area, values, area, skip_dest_index)
    else:
        _copy(area, values, values, skip_source_index)


def _copy(area: Pixels, values: Pixels, tested: Pixels, skipped: int | None) -> None:
    """Leave out wherever `tested` has the `skipped` value. The two special cases are for speed."""
    if skipped is None:
        area[:] = values
    else:
        numpy.copyto(area, values, where=tested != skipped if skipped else tested.astype(bool))


def _area(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int) -> Pixels:
    height, width = bitmap.rows.shape
    if not (0 <= x1 <= x2 <= width and 0 <= y1 <= y2 <= height):
        raise ValueError(f"{x1, y1, x2, y2} is not within a bitmap of {width}x{height}")
    return bitmap.rows[y1:y2, x1:x2]
