"""A call's results, which stay in the library's memory until they are asked for."""

import binascii
import json
import operator
import sys
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, SupportsIndex, TypeVar, overload

from gpucrypt import _native
from gpucrypt._arrow_types import as_requested
from gpucrypt._errors import Error, ItemError
from gpucrypt._gpu_arrays import DLPACK_CPU, DLPACK_CUDA

if TYPE_CHECKING:
    from numpy.typing import NDArray

T_co = TypeVar("T_co", covariant=True)
_ITEMS_AT_ONCE = 1024
_ADDRESS_BYTES = 20
_ADDRESS_TEXT_BYTES = len("0x") + 2 * _ADDRESS_BYTES


def _from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:  # int() limits the digits that it takes from a str, but not from a Decimal.
        return json.loads(text, parse_int=lambda digits: int(Decimal(digits)))


class _Memory:
    """Lends NumPy a part of a table, and keeps the table for as long."""

    def __init__(self, table: _native.Table, address: int, shape: tuple[int, ...], dtype: str) -> None:
        self.table = table
        self.__array_interface__ = {"version": 3, "data": (address, False), "shape": shape, "typestr": dtype}


# It is no collections.abc.Sequence, since Polars would then read it item by item and not through Arrow.
class Result(Generic[T_co]):
    """A sequence with a value for each item: bytes, int, float, bool or str, or a tuple of several results.

    A failed item is None, and so is the point at infinity. Polars, PyArrow, DLPack and `to_numpy` take
    the values without a Python object for each, and what they make outlasts the result. The results of
    arrays on a GPU stay there: DLPack takes them in place, and all else copies them to the host.

    >>> result = gpucrypt.bigint_modinv([2, 0, 4], modulus=7, errors="null")
    >>> list(result), result.errors[1].code
    ([4, None, 2], 'not_invertible')
    """

    __module__ = "gpucrypt"

    def __init__(self, table: _native.Table, types: dict[str, str]) -> None:
        """It shows those columns of `table` that `types` names."""
        self._table = table
        self._types = types
        numbers = {table.column_in_place(number).name: number for number in range(table.columns())}
        self._columns = {
            name: number for name, number in numbers.items() if types.get(name, "marker") != "marker"
        }

    @cached_property
    def report(self) -> dict[str, Any]:
        """The device, kernels, counts and times of the call, as --report writes them."""
        report: dict[str, Any] = json.loads(self._table.report())
        return report

    @cached_property
    def errors(self) -> dict[int, ItemError]:
        """The error of each failed item, by its index."""
        return {error[1]: ItemError(*error) for error in self._table.errors(len(self))}

    def column(self, name: str) -> "Result[Any]":
        """One of several results, without a copy.

        >>> list(gpucrypt.bigint_divmod([7, 9], b=4).column("remainder"))
        [3, 1]
        """
        if name not in self._columns:
            raise Error(f"there is no result {name!r}, only {', '.join(self._columns)}")
        return Result(self._table, {name: self._types[name]})

    def __len__(self) -> int:
        return len(self._table)

    @overload
    def __getitem__(self, index: SupportsIndex) -> T_co: ...
    @overload
    def __getitem__(self, index: slice) -> list[T_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> T_co | list[T_co]:
        if isinstance(index, slice):
            places = range(len(self))[index]
            return self._read(places.start, places.stop) if places.step == 1 else [self[i] for i in places]
        place = operator.index(index)
        if not -len(self) <= place < len(self):
            raise IndexError("result index out of range")
        return self._read(place % len(self), place % len(self) + 1)[0]

    def __iter__(self) -> Iterator[T_co]:
        for start in range(0, len(self), _ITEMS_AT_ONCE):
            yield from self._read(start, start + _ITEMS_AT_ONCE)

    def _read(self, start: int, stop: int) -> list[T_co]:
        columns = []
        for name, number in self._columns.items():
            values = self._table.read(number, start, stop)
            columns.append(
                [text and _from_json(text) for text in values] if self._types[name] == "object" else values
            )
        if len(columns) == 1:
            return columns[0]
        rows: list[Any] = [None if row[0] is None else row for row in zip(*columns, strict=True)]
        return rows

    def index(self, value: object) -> int:
        return operator.indexOf(self, value)

    def count(self, value: object) -> int:
        return operator.countOf(self, value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):  # Or `verify(...) != False` would always hold.
            raise Error("a result is a column, not one value; compare its items, as in result[0]")
        if not isinstance(other, Result | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def _is_verdicts(self) -> bool:
        return "boolean" in map(self._types.get, self._columns)

    def __bool__(self) -> bool:
        """Neither `if verify(...)` nor `if jwt_verify(...)` may pass for a forgery."""
        if self._is_verdicts():
            raise Error("a result of verdicts is neither true nor false; use all(result) or result[0]")
        if self._table.errors(1):
            raise Error("a result with failed items is neither true nor false; look at result.errors")
        return len(self) > 0

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets a list."""
        return list, (), None, iter(self)

    def __repr__(self) -> str:
        """Values may be secret, so it shows none."""
        return f"<gpucrypt.Result: {len(self)} of {', '.join(self._columns)}>"

    def to_numpy(self, dtype: Literal["int64"] | None = None) -> "NDArray[Any]":
        """A read-only array with a row of uint8 for each item, or one value for a verdict, sign or fraction.

        Integers are big-endian rows too, but they are int64 if one is negative or if `dtype` asks for that.
        An address is its bytes. It is no copy, except of those two and of several results in a row.
        It raises if an item has failed, or if the results differ in width.

        >>> gpucrypt.modexp([2, 3], exponent=8, modulus=65537).to_numpy().tolist()
        [[0, 1, 0], [0, 25, 161]]
        >>> gpucrypt.bigint_sub([7, 9], b=8).to_numpy("int64").tolist()
        [-1, 1]
        """
        if dtype not in (None, "int64"):
            raise Error('dtype is "int64" or None')
        array = self._rows() if dtype is None else self._int64()
        array.flags.writeable = False
        return array

    def __dlpack__(self, **request: Any) -> object:
        """What `to_numpy` gives. Before DLPack 1.0 an array could not be marked as read-only."""
        if self.__dlpack_device__()[0] == DLPACK_CUDA and request.get("dl_device") != (DLPACK_CPU, 0):
            # All work on them has ended, so the taker's stream need not wait.
            return self._rows_on_gpu().__dlpack__(**{**request, "stream": None})
        is_versioned = (request.get("max_version") or (0, 0)) >= (1, 0)
        return (self.to_numpy() if is_versioned else self._rows()).__dlpack__(**request)

    def __dlpack_device__(self) -> tuple[int, int]:
        gpu = self._table.column_in_place(next(iter(self._columns.values()))).gpu
        return (DLPACK_CPU, 0) if gpu == _native.HOST or self._has_negatives() else (DLPACK_CUDA, gpu)

    def _raise_any_error(self) -> None:
        for error in self._table.errors(1):
            raise ItemError(*error)

    def _has_negatives(self) -> bool:
        return any(map(self._table.has_negatives, self._columns.values()))

    def _int64(self) -> "NDArray[Any]":
        import numpy

        self._raise_any_error()
        (name, number), *others = self._columns.items()
        if others:
            raise Error(f"int64 is for one result; pick one of {', '.join(self._columns)} with column()")
        values = self._table.column_in_place(number)
        if self._types[name] != "integer" or values.is_double or values.absent:
            raise Error(f"{name}: these results are not all integers")
        return numpy.frombuffer(self._table.to_int64(number), "int64")

    def _widths(self) -> dict[int, int]:
        """Of the results, by their column. It raises unless each is an array."""
        self._raise_any_error()
        widths = {}
        for number in self._columns.values():
            values, width = self._table.column_in_place(number), self._table.common_width(number)
            if values.absent and not values.zeros_mean_absent:
                raise Error(
                    f"{values.name}: item {self.index(None)} is the point at infinity, which has no bytes"
                )
            if width is None:
                raise Error(
                    f"{values.name}: the results differ in width; take them through Arrow, or as a list"
                )
            widths[number] = width
        return widths

    def _rows(self) -> "NDArray[Any]":
        import numpy

        if self._has_negatives():
            return self._int64()
        arrays = [self._array(number, width) for number, width in self._widths().items()]
        return arrays[0] if len(arrays) == 1 else numpy.hstack(arrays)

    def _rows_on_gpu(self) -> Any:
        """There, results of fixed widths lie side by side, and an address's text is followed by its bytes."""
        widths = self._widths()
        number = next(iter(widths))
        first = self._table.column_in_place(number)
        if first.name == "address":
            return _native.lend_rows(self._table, number, _ADDRESS_TEXT_BYTES, _ADDRESS_BYTES)
        if len(widths) > 1 and first.width == 0:
            raise Error(f"{', '.join(self._columns)} lie apart on the GPU; take each with column()")
        return _native.lend_rows(self._table, number, 0, sum(widths.values()))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        """The items as objects. Left to guess, NumPy and pandas would drop final zero bytes, or digits."""
        import numpy

        first = self._table.column_in_place(next(iter(self._columns.values())))
        if (self._is_verdicts() or first.is_double) and not self._table.errors(1):
            return self.to_numpy().copy()
        return numpy.fromiter(self, object, len(self))

    def _array(self, number: int, width: int) -> "NDArray[Any]":
        import numpy

        def view(address: int, dtype: str, *shape: int) -> "NDArray[Any]":
            return numpy.asarray(_Memory(self._table, address, shape, dtype))

        values = self._table.column(number)
        if values.is_boolean or values.is_sign:
            return view(values.data, "|b1" if values.is_boolean else "|i1", len(self))
        if values.is_double:
            return view(values.data, "<f8", len(self))
        if values.name == "address":
            digits = view(values.data, "|u1", len(self), _ADDRESS_TEXT_BYTES)[:, len("0x") :]
            return numpy.frombuffer(binascii.a2b_hex(digits.tobytes()), "uint8").reshape(-1, _ADDRESS_BYTES)
        return view(values.data, "|u1", len(self), width)

    def __arrow_c_schema__(self) -> object:
        return _native.export_schema(self._table, list(self._columns.values()))

    def _as_requested(self, schema: object) -> Any:
        types = {
            name: "real" if self._table.column_in_place(number).is_double else self._types[name]
            for name, number in self._columns.items()
        }
        return as_requested(self, types, schema)

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        if (array := self._as_requested(requested_schema)) is not None:
            capsules: tuple[object, object] = array.__arrow_c_array__()
            return capsules
        return self.__arrow_c_schema__(), _native.export_array(self._table, list(self._columns.values()))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        if (array := self._as_requested(requested_schema)) is not None:
            return sys.modules["pyarrow"].chunked_array([array]).__arrow_c_stream__()
        return _native.export_stream(self._table, list(self._columns.values()))
