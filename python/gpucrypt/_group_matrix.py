"""A sum's `groups` as a matrix with a column for each feature. The library takes its rows as bytes."""

from typing import Any

from gpucrypt._errors import ArgumentTypeError
from gpucrypt._gpu_arrays import gpu_of
from gpucrypt._values import is_a


def is_matrix(groups: Any) -> bool:
    if isinstance(groups, list | tuple):
        first = groups[0] if groups else None
        return isinstance(first, list | tuple) or getattr(first, "ndim", 0) == 1
    if is_a(groups, "polars", "DataFrame") or is_a(groups, "pyarrow", "Table", "RecordBatch"):
        return bool(groups.shape[1] > 1)
    return len(getattr(groups, "shape", ())) == 2


def group_rows(matrix: Any) -> tuple[Any, int]:
    """Returns the rows as uint8, and how many features each has."""
    import numpy

    if gpu_of(matrix) is not None:
        matrix = numpy.from_dlpack(matrix, device="cpu")
    if is_a(matrix, "numpy.ma", "MaskedArray") and matrix.mask.any():
        raise ArgumentTypeError(
            "groups: a matrix may have no missing values; give those a group of their own"
        )
    try:
        numbers = numpy.asarray(matrix)
    except ValueError:
        raise ArgumentTypeError("groups: the rows of a matrix differ in length") from None
    if numbers.ndim != 2 or numbers.dtype.kind not in "iu":
        raise ArgumentTypeError(
            f"groups: a matrix takes rows of integers, none missing, and not {numbers.dtype}"
        )
    # With four bytes or more, a negative number is past the limit.
    width = numbers.itemsize if numbers.dtype.kind == "u" else max(numbers.itemsize, 4)
    rows = numpy.ascontiguousarray(numbers, f"<{numbers.dtype.kind}{width}")
    return rows.view("uint8"), numbers.shape[1]
