"""Gives SQL a function that verifies signatures, and prints the id of each row that fails it.

python duckdb_verify.py PUBLIC_KEY INPUT.parquet
"""

import sys

import duckdb
import pyarrow

import gpucrypt

key_path, source = sys.argv[1:]
key = gpucrypt.load_key(key_path)


def is_signed(message: pyarrow.ChunkedArray, signature: pyarrow.ChunkedArray) -> pyarrow.Array:
    return pyarrow.array(gpucrypt.verify(message, signature=signature, key=key))


database = duckdb.connect()
database.create_function("is_signed", is_signed, ["VARCHAR", "BLOB"], "BOOLEAN", type="arrow")
query = "SELECT id FROM read_parquet(?) WHERE is_signed(message, signature) IS NOT TRUE ORDER BY id"
for (row_id,) in database.execute(query, [source]).fetchall():
    print(row_id)
