"""As much of ulab.numpy as turns a picture. It knows shapes, and holds no pixels."""

uint16 = ord("H")


class ndarray:
    def __init__(self, *shape):
        self.shape = shape

    def reshape(self, shape):
        if (shape[0] * shape[1],) != self.shape:
            raise ValueError("input and output shapes are not compatible")
        return ndarray(*shape)

    def __getitem__(self, index):
        """Any slices but one of rows take all."""
        is_part = type(index) is slice and index.step is None
        return ndarray(index.stop - index.start if is_part else self.shape[0], self.shape[1])

    def __setitem__(self, index, other):
        if other.shape != self.shape:
            raise ValueError("operands could not be broadcast together")

    T = property(lambda self: ndarray(self.shape[1], self.shape[0]))


def frombuffer(buffer, *, dtype):
    return ndarray(len(buffer))
