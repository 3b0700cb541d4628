"""Every kind of column, in and out."""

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
    assert_read_as(pa.chunked_array([], pa.binary()), [])
    assert_read_as(duckdb.sql("SELECT i::VARCHAR FROM range(3) t(i)"), [b"0", b"1", b"2"])


@pytest.mark.parametrize(
    "column",
    [
        NUMBERS,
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
        ["12"],
        np.zeros(3),
        np.zeros((3, 2), "int32"),
        np.zeros((3, 2, 1), "uint8"),
        np.array([b"a\0"]),
        np.ma.zeros((2, 2), "uint8"),
        pd.Series([1, None]),
        pa.array(["12"]),
        pa.array([True]),
        pa.array([decimal.Decimal("1.5")]),
        pa.array([[1, None]], pa.list_(pa.uint8(), 2)),
        pa.table({"a": [1], "b": [2]}),
        iter([1]),
        duckdb.connect().sql("SELECT 5::BIGNUM"),
    ],
)
def test_a_column_of_the_wrong_type_is_named(column):
    with pytest.raises(TypeError, match=r"^a: takes int"):
        gpucrypt.bigint_add(column, b=1)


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
            export(gpucrypt.bigint_sub([1], b=2))
