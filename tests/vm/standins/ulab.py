"""As much of ulab.numpy as the game uses. It knows shapes, and holds no pixels."""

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
        if len(self.shape) == 1:
            if not 0 <= (index.start or 0) < index.stop <= self.shape[0]:
                raise IndexError("the slice is empty, or leaves its array")
            return ndarray(index.stop - (index.start or 0))
        is_part = type(index) is slice and index.step is None
        return ndarray(index.stop - index.start if is_part else self.shape[0], self.shape[1])

    def __iadd__(self, other):
        if other.shape not in ((1,), self.shape):
            raise ValueError("operands could not be broadcast together")
        bytes(32)  # about as much garbage as ulab leaves
        return self

    T = property(lambda self: ndarray(self.shape[1], self.shape[0]))


def frombuffer(buffer, *, dtype):
    return ndarray(len(buffer))
