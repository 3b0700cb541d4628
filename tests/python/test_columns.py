"""Every kind of column, in and out."""

import array as arrays
import datetime
import decimal
import gc
import pickle
import tracemalloc

import duckdb
import gmpy2
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import judge, key

import gpucrypt

KEY = key("ed25519")
ROWS = np.random.default_rng(1).integers(0, 256, (20, 16), "uint8")
BLOBS = [bytes(row) for row in ROWS]
TEXTS = [None if i % 7 == 3 else "é" * i for i in range(20)]
RAGGED = [None if text is None else text.encode() for text in TEXTS]
NUMBERS = [0, 1, 127, None, 100]


def sliced_chunks(values, kind):
    whole = pa.array([None, *values, None], kind)
    return pa.chunked_array([whole[1:4], whole[4:4], whole[4:-1]])


def assert_read_as(column, expected):
    theirs = judge("ed25519")
    result = gpucrypt.sign(column, key=KEY, errors="null")
    assert list(result) == [None if value is None else theirs.sign(bytes(value)) for value in expected]
    codes = {index: error.code for index, error in result.errors.items()}
    assert codes == {index: "missing_field" for index, value in enumerate(expected) if value is None}


@pytest.mark.parametrize(
    "column",
    [
        RAGGED,
        tuple(TEXTS),
        [value if value is None else bytearray(value) for value in RAGGED],
        np.array(TEXTS, object),
        *(sliced_chunks(RAGGED, kind) for kind in (pa.binary(), pa.large_binary(), pa.binary_view())),
        *(sliced_chunks(TEXTS, kind) for kind in (pa.string(), pa.large_string(), pa.string_view())),
        pa.array(["x", *TEXTS]).dictionary_encode()[1:],
        pa.array(TEXTS).dictionary_encode(null_encoding="encode"),
        pa.table({"only": ["x", *TEXTS]})[1:],
        pa.StructArray.from_arrays([pa.array(["x", "y", *TEXTS])[1:]], ["only"])[1:],
        *(pl.Series(["x", *TEXTS], dtype=kind)[1:] for kind in (pl.String, pl.Categorical, pl.Object)),
        pl.concat([pl.Series(RAGGED[:9]), pl.Series(RAGGED[9:])], rechunk=False),
        *(pd.Series(TEXTS, dtype=kind) for kind in (object, "category", "string[python]", "string[pyarrow]")),
        pd.Series([np.nan if value is None else value for value in RAGGED], index=range(20, 0, -1)),
        pd.Series(RAGGED, dtype=pd.ArrowDtype(pa.binary())),
        *(pd.array(TEXTS, kind) for kind in (object, "category", "string[python]", "string[pyarrow]")),
        pd.Index(TEXTS),
        *(
            [null if text is None else text for text in TEXTS]
            for null in (np.nan, np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT"), np.ma.masked)
        ),
        np.array([np.nan if text is None else text for text in TEXTS], object),
        np.ma.array([text or "" for text in TEXTS], mask=[text is None for text in TEXTS]),
    ],
)
def test_values_of_any_length_with_nulls(column):
    assert_read_as(column, RAGGED)


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        ROWS[::-3],
        ROWS[2:, 3:9],
        ROWS[:, ::2],
        ROWS.T,
        ROWS[:0],
        ROWS[:, :0],
        np.broadcast_to(ROWS[0], (4, 16)),
    ],
)
def test_rows_of_numpy(rows):
    assert_read_as(rows, [row.tobytes() for row in rows])


def test_other_columns_of_one_width():
    assert_read_as(sliced_chunks([*BLOBS, None], pa.binary(16)), [*BLOBS, None])
    assert_read_as(pl.Series(ROWS)[3:], BLOBS[3:])
    assert_read_as(ROWS.view("V16").ravel(), BLOBS)
    assert_read_as(pa.nulls(3), [None] * 3)
    assert_read_as(pd.Series([np.nan] * 3), [None] * 3)
    assert_read_as(pa.FixedShapeTensorArray.from_numpy_ndarray(ROWS.reshape(20, 2, 8)), BLOBS)
    assert_read_as(pa.chunked_array([], pa.binary()), [])
    assert_read_as(duckdb.sql("SELECT i::VARCHAR FROM range(3) t(i)"), [b"0", b"1", b"2"])


@pytest.mark.parametrize("width", [1, 3, 8, 13])
def test_a_null_in_a_list_of_bytes_fails_its_row(width):
    rows = [None if i % 5 == 1 else row[:width] for i, row in enumerate(ROWS.tolist())]
    for i in range(0, 20, 5):
        rows[i][i % width] = None
    expected = [None if row is None or None in row else row for row in rows]
    kind = pa.list_(pa.uint8(), width)
    assert_read_as(sliced_chunks(rows, kind), expected)
    assert_read_as(pl.Series(rows, dtype=pl.Array(pl.UInt8, width))[3:], expected[3:])
    octets = pa.array([7, None, 7, *[1] * width, None, *[1] * (width - 1)], pa.uint8())[3:]
    assert_read_as(pa.FixedSizeListArray.from_arrays(octets, width), [[1] * width, None])


@pytest.mark.parametrize(
    ("function", "field", "good", "bad"),
    [
        (gpucrypt.sign, "message", "a", "\ud800"),
        (gpucrypt.sign, "message", bytearray(b"a"), "\udc80"),
        (gpucrypt.sign, "text", "a", "\udc80"),
        (gpucrypt.sign, "file", __file__, "\ud800"),
        (gpucrypt.jwt_sign, "claims", {}, {"sub": "\ud800"}),
    ],
)
def test_a_lone_surrogate_fails_its_own_item(function, field, good, bad):
    result = function(**{field: [good, bad, good]}, key=KEY, errors="null")
    assert result[::2] == list(function(**{field: [good] * 2}, key=KEY))
    assert {index: error.code for index, error in result.errors.items()} == {1: "bad_encoding"}


@pytest.mark.parametrize(
    "column",
    [
        NUMBERS,
        [decimal.Decimal(text) for text in ("-0", "1.00", "127", "NaN", "1E+2")],
        [np.array(0), np.ma.array(1), 127, np.ma.array(9, mask=True), memoryview(b"\x64")],
        *(pd.array(NUMBERS, kind) for kind in ("UInt8", "int64[pyarrow]", "category")),
        [b"\0", np.int8(1), gmpy2.mpz(127), pd.NA, b"\0\x64"],
        np.ma.masked_equal([0, 1, 127, 9, 100], 9),
        *(sliced_chunks(NUMBERS, kind) for kind in (pa.int8(), pa.uint16(), pa.int32(), pa.uint64())),
        sliced_chunks([n if n is None else decimal.Decimal(n) for n in NUMBERS], pa.decimal128(38)),
        pl.Series(NUMBERS, dtype=pl.Int128),
        pl.DataFrame([pl.Series(NUMBERS, dtype=pl.Object)]),
        pd.Series(NUMBERS, dtype="Int64"),
    ],
)
def test_integers_with_nulls(column):
    assert gpucrypt.bigint_add(column, b=1, errors="null") == [1, 2, 128, None, 101]


@pytest.mark.parametrize("dtype", ["i1", "u1", "<i2", ">i4", ">u8", "<u8"])
def test_integers_of_numpy_to_their_limits(dtype):
    most, least = int(np.iinfo(dtype).max), int(np.iinfo(dtype).min)
    result = gpucrypt.bigint_add(np.array([least, 5, most], dtype)[::-2], b=1, errors="null")
    assert result == [most + 1, None if least else 1]


@pytest.mark.parametrize("top", [0, 127, 128, 255, 256, 2**631, 2**632, 2**640])
def test_a_list_of_ints_is_the_same_at_any_width(top):
    numbers = [0, top, top // 3, 1]
    assert gpucrypt.bigint_add(numbers, b=1) == [number + 1 for number in numbers]
    assert gpucrypt.bigint_add([1] * 2000 + numbers, b=1)[-3] == top + 1
    assert gpucrypt.bigint_add([*numbers, -1], b=1, errors="null") == [*(n + 1 for n in numbers), None]


def test_large_integers_keep_every_digit():
    numbers = [2**53 + 1, 2**64, 2**300, None]
    assert gpucrypt.bigint_add(pd.Series(numbers, dtype=object), b=0, errors="null") == numbers
    assert (
        gpucrypt.bigint_add(pd.Series([2**53 + 1, None], dtype="Int64"), b=0, errors="null")[0] == 2**53 + 1
    )
    assert gpucrypt.bigint_add(ROWS, b=0) == [int.from_bytes(blob, "big") for blob in BLOBS]


@pytest.mark.parametrize(
    "column",
    [
        [1.0],
        [True],
        [np.True_],
        [decimal.Decimal("1.5")],
        [decimal.Decimal("Infinity")],
        [decimal.Decimal("1E+999999999")],
        [datetime.date(2020, 1, 1)],
        [np.timedelta64(5)],
        np.array([5], "datetime64[ns]"),
        np.array([True]),
        memoryview(arrays.array("q", [1, 2])),
        [memoryview(arrays.array("H", [1]))],
        memoryview(ROWS),
        {1, 2},
        {1: 2},
        pa.FixedShapeTensorArray.from_numpy_ndarray(ROWS.reshape(20, 2, 8).transpose(0, 2, 1)),
        ["12"],
        np.zeros(3),
        np.zeros((3, 2), "int32"),
        np.zeros((3, 2, 1), "uint8"),
        np.array([b"a\0"]),
        list(np.array([b"a\0"])),
        np.ma.zeros((2, 2), "uint8"),
        pd.Series([1, None]),
        pa.array(["12"]),
        pa.array([True]),
        pa.array([decimal.Decimal("1.5")]),
        pa.table({"a": [1], "b": [2]}),
        iter([1]),
        duckdb.connect().sql("SELECT 5::BIGNUM"),
    ],
)
def test_a_column_of_the_wrong_type_is_named(column):
    with pytest.raises(TypeError, match=r"^a: takes int"):
        gpucrypt.bigint_add(column, b=1)


@pytest.mark.parametrize("column", [pd.Series([1, None]), [1.0, np.nan], pa.array([1.0, None])])
def test_integers_that_a_gap_made_floats_draw_advice(column):
    with pytest.raises(TypeError, match="nullable integer type"):
        gpucrypt.bigint_add(column, b=1)


@pytest.mark.parametrize("value", [np.ma.array(3, mask=True), np.nan, memoryview(arrays.array("q", [3]))])
def test_what_is_no_number_is_not_shared(value):
    with pytest.raises(TypeError, match=r"^exponent: takes int"):
        gpucrypt.modexp([2], exponent=value, modulus=7)


def test_the_standard_librarys_array_is_a_column():
    assert gpucrypt.bigint_add(arrays.array("q", [1, 2**40]), b=0) == [1, 2**40]


def test_a_stream_that_fails_is_named():
    def batches():
        yield pa.record_batch({"only": [b"a"]})
        raise OSError("the disk is gone")

    with pytest.raises(gpucrypt.Error, match=r"^message: .*the disk is gone"):
        gpucrypt.sign(pa.RecordBatchReader.from_batches(pa.schema({"only": pa.binary()}), batches()), key=KEY)


def test_a_result_is_a_sequence():
    result, expected = gpucrypt.bigint_add(range(3000), b=1), list(range(1, 3001))
    assert (list(result), list(reversed(result))) == (expected, expected[::-1])
    for index in (0, -1, np.int64(7), slice(5, 9), slice(None, None, -7), slice(9, 5), slice(2990, 4000)):
        assert result[index] == expected[index]
    assert 5 in result and result.index(5) == 4 and pickle.loads(pickle.dumps(result)) == expected
    with pytest.raises(IndexError):
        result[3000]


def test_results_go_out_in_place_and_outlast_the_result():
    result = gpucrypt.rsa_decrypt(gpucrypt.rsa_encrypt(ROWS, key=key("rsa-2048")), key=key("rsa-2048"))
    rows, array, series = result.to_numpy(), pa.array(result), pl.Series(result)
    assert rows.ctypes.data == array.buffers()[2].address
    del result
    gc.collect()
    assert np.array_equal(rows, ROWS) and array.to_pylist() == series.to_list() == BLOBS


def test_no_object_is_made_for_an_item():
    numbers = np.arange(200_000)
    pl.Series(gpucrypt.bigint_modadd(pl.Series(numbers[:2]), b=1, modulus=7))
    tracemalloc.start()
    result = gpucrypt.bigint_modadd(numbers, b=pl.Series(numbers), modulus=2**61 - 1)
    outputs = result.to_numpy(), pl.Series(result), pa.array(result)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000 and np.array_equal(outputs[0].view(">u8").ravel(), 2 * numbers)


@pytest.mark.parametrize(
    ("result", "kind", "values"),
    [
        (gpucrypt.bigint_modinv([2, 0], modulus=257, errors="null"), pa.binary(2), [b"\0\x81", None]),
        (
            gpucrypt.bigint_mul([1, None, 16], b=16, errors="null"),
            pa.large_binary(),
            [b"\x10", None, b"\1\0"],
        ),
        (gpucrypt.bigint_cmp([1, 2, 3], b=2), pa.int8(), [-1, 0, 1]),
        (
            gpucrypt.verify(
                [b"", None, b"m"] * 3, signature=judge("ed25519").sign(b"m"), key=KEY, errors="null"
            ),
            pa.bool_(),
            [False, None, True] * 3,
        ),
        (gpucrypt.jwt_sign([None], key=KEY, errors="null"), pa.large_string(), [None]),
        (gpucrypt.sign([], key=KEY), pa.binary(64), []),
        (
            gpucrypt.bigint_divmod([7, None], b=2, errors="null"),
            pa.struct({"result": pa.large_binary(), "remainder": pa.large_binary()}),
            [{"result": b"\3", "remainder": b"\1"}, None],
        ),
    ],
)
def test_arrow_takes_every_kind_of_result(result, kind, values):
    for array in (pa.array(result), pa.chunked_array(result)):
        array.validate(full=True)
        assert (array.type, array.to_pylist()) == (kind, values)
    assert pl.Series(result).to_list() == values


SIGNED = gpucrypt.bigint_sub([0x3132, 0, None], b=1, errors="null")
TOKENS = gpucrypt.jwt_sign([{}, None], key=KEY, errors="null")
SIGNATURES = gpucrypt.sign([b"a", None], key=KEY, errors="null")
QUOTIENTS = gpucrypt.bigint_divmod([7, None], b=2, errors="null")


@pytest.mark.parametrize(
    ("result", "kind", "values"),
    [
        *((SIGNED, kind, [0x3131, -1, None]) for kind in (pa.int16(), pa.int64(), pa.decimal128(9, 2))),
        (gpucrypt.bigint_add([2**200], b=0), pa.decimal256(76), [2**200]),
        (gpucrypt.bigint_add([258], b=0), pa.binary(), [b"\1\2"]),
        (gpucrypt.bigint_cmp([1, 3], b=2), pa.int64(), [-1, 1]),
        (gpucrypt.verify(b"", signature=b"", key=KEY), pa.bool_(), [False]),
        *(
            (SIGNATURES, kind, list(SIGNATURES))
            for kind in (pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(64))
        ),
        (TOKENS, pa.string(), list(TOKENS)),
        (gpucrypt.jwt_verify(TOKENS, key=KEY, errors="null"), pa.string(), ["{}", None]),
        (
            QUOTIENTS,
            pa.struct({"remainder": pa.int8(), "result": pa.binary()}),
            [{"result": b"\3", "remainder": 1}, None],
        ),
    ],
)
def test_arrow_gets_the_type_that_it_asks_for(result, kind, values):
    for export in (pa.array, pa.chunked_array):
        array = export(result, type=kind)
        array.validate(full=True)
        assert (array.type, array.to_pylist()) == (kind, values)


@pytest.mark.parametrize(
    ("result", "kind"),
    [
        *((SIGNED, kind) for kind in (pa.int8(), pa.uint64(), pa.decimal128(3), pa.binary())),
        *((gpucrypt.bigint_add([0x31], b=0), kind) for kind in (pa.string(), pa.float64(), pa.bool_())),
        (gpucrypt.bigint_add([2**64], b=0), pa.uint64()),
        *((SIGNATURES, kind) for kind in (pa.string(), pa.int64(), pa.binary(32))),
        (QUOTIENTS, pa.int64()),
    ],
)
def test_a_type_that_cannot_hold_a_result_is_refused(result, kind):
    for export in (pa.array, pa.chunked_array):
        with pytest.raises(gpucrypt.Error):
            export(result, type=kind)


def test_numpy_takes_results_of_one_width():
    points = gpucrypt.ecmul([1, 2], curve="P-256")
    encoded = gpucrypt.ecmul([1, 2, 0], curve="P-256", point_format="uncompressed").to_numpy()
    assert np.array_equal(points.to_numpy(), encoded[:2, 1:]) and not encoded[2].any()
    assert gpucrypt.ecmul(
        3, x=points.column("x"), y=points.column("y").to_numpy(), curve="P-256"
    ) == gpucrypt.ecmul([3, 6], curve="P-256")
    verdicts = gpucrypt.verify([b"m", b""], signature=judge("ed25519").sign(b"m"), key=KEY).to_numpy()
    assert (verdicts.dtype, verdicts.tolist()) == (bool, [True, False])
    assert gpucrypt.sign([], key=KEY).to_numpy().shape == (0, 64)


def test_numpy_and_pandas_lose_nothing_of_a_sequence():
    assert pd.Series(gpucrypt.bigint_add([2**53, None], b=1, errors="null")).tolist() == [2**53 + 1, None]
    wrapped = gpucrypt.rsa_encrypt([b"a\0"], key=key("rsa-2048"))
    assert np.asarray(gpucrypt.rsa_decrypt(wrapped, key=key("rsa-2048")))[0] == b"a\0"
    assert pa.array(wrapped, pa.binary()) == pa.array(list(wrapped))
    assert (~np.asarray(gpucrypt.verify(b"", signature=b"", key=KEY))).tolist() == [True]


def test_what_bytes_cannot_show_is_refused():
    with pytest.raises(gpucrypt.ItemError, match="item 1"):
        gpucrypt.sign([b"", None], key=KEY, errors="null").to_numpy()
    with pytest.raises(gpucrypt.Error, match="differ in width"):
        gpucrypt.bigint_add([1, 256], b=0).to_numpy()
    with pytest.raises(gpucrypt.Error, match="item 1 is the point at infinity"):
        gpucrypt.ecmul([1, 0], curve="X25519").to_numpy()
    for export in (pa.array, pa.chunked_array, gpucrypt.Result.to_numpy):
        with pytest.raises(gpucrypt.Error, match="negative"):
            export(gpucrypt.bigint_sub([1], b=2**64))


class Tensor:
    """An array that speaks DLPack alone, as PyTorch's does."""

    def __init__(self, array, device=(1, 0)):
        self.array, self.device, self.ndim = array, device, array.ndim

    def __dlpack__(self, **request):
        return self.array.__dlpack__(**request)

    def __dlpack_device__(self):
        return self.device


@pytest.mark.parametrize("rows", [ROWS, ROWS[::-2], ROWS[:, ::2], ROWS[:0]])
def test_dlpack_rows(rows):
    assert_read_as(Tensor(rows), [bytes(row) for row in rows])


def test_dlpack_integers():
    bases = Tensor(np.array([2, -3, 4], "int16"))
    assert list(gpucrypt.modexp(bases, exponent=3, modulus=101, errors="null")) == [8, None, 64]


@pytest.mark.parametrize(
    ("tensor", "cause"),
    [
        (Tensor(ROWS, device=(10, 0)), "kind of device"),
        (Tensor(ROWS.astype("int32")), "uint8"),
        (Tensor(np.array([1.5])), "float"),
        (Tensor(np.array([1], ">i4")), "byte order"),
    ],
)
def test_dlpack_refusals(tensor, cause):
    with pytest.raises(gpucrypt.Error, match=cause):
        gpucrypt.modexp(tensor, exponent=3, modulus=101)


def test_dlpack_shares_a_result_and_outlasts_it():
    result = gpucrypt.sign(ROWS, key=KEY)
    taken = np.from_dlpack(result)
    assert np.shares_memory(taken, result.to_numpy())
    assert not taken.flags.writeable
    assert '"dltensor"' in repr(result.__dlpack__())
    del result
    gc.collect()
    assert [bytes(row) for row in taken] == [judge("ed25519").sign(blob) for blob in BLOBS]


def test_dlpack_refuses_a_result_with_failed_items():
    with pytest.raises(gpucrypt.ItemError):
        np.from_dlpack(gpucrypt.sign([b"a", None], key=KEY, errors="null"))


def test_a_result_shows_nothing_of_the_one_whose_memory_it_got():
    pairs = 5000
    gpucrypt.release()
    gpucrypt.sign([b"a", b"b"] * pairs, key=KEY)
    signatures = gpucrypt.sign([b"a", None] * pairs, key=KEY, errors="null")
    rows = np.asarray(pa.array(signatures).buffers()[1]).reshape(-1, 64)
    assert rows.any(axis=1).tolist() == [True, False] * pairs

    gpucrypt.jwt_sign(["{}", "{}"] * pairs, key=KEY)
    tokens = gpucrypt.jwt_sign(["{}", None] * pairs, key=KEY, errors="null")
    assert pa.array(tokens).to_pylist() == [*gpucrypt.jwt_sign(["{}"], key=KEY), None] * pairs
