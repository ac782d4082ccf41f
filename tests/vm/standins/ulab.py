"""As much of ulab.numpy as turns a picture. It knows shapes, and holds no pixels."""

from array import array

uint16 = ord("H")


class ndarray:
    def __init__(self, size):
        self._size = size

    def reshape(self, shape):
        if shape[0] * shape[1] != self._size:
            raise ValueError("input and output shapes are not compatible")
        return ndarray(self._size)

    def __getitem__(self, index):
        return ndarray(self._size)

    T = property(lambda self: ndarray(self._size))

    def flatten(self):
        return array("H", range(self._size))


def frombuffer(buffer, *, dtype):
    return ndarray(len(buffer))
