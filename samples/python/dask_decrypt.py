"""Decrypts the column `wrapped` of a Parquet data set on a Dask cluster, into the column `plaintext`.

    python dask_decrypt.py KEY INPUT OUTPUT [SCHEDULER]

KEY is a path on the workers: the key never passes through the client or the scheduler. Each worker keeps one
warm engine, so start one worker with one thread for each GPU. Without a scheduler, two local workers run.
"""

import functools
import sys

import dask.dataframe
import pandas
import pyarrow
from distributed import Client, get_worker

import gpucrypt

BINARY = pandas.ArrowDtype(pyarrow.large_binary())


def key_of_worker(path: str) -> gpucrypt.Key:
    # A function of the script is sent anew with each task, so a cache of its own would start empty.
    load = vars(get_worker()).setdefault("gpucrypt_load_key", functools.cache(gpucrypt.load_key))
    key: gpucrypt.Key = load(path)
    return key


def decrypt(partition: pandas.DataFrame, key_path: str) -> pandas.DataFrame:
    plaintexts = gpucrypt.rsa_decrypt(partition["wrapped"], key=key_of_worker(key_path))
    return partition.assign(
        plaintext=pandas.arrays.ArrowExtensionArray(pyarrow.array(plaintexts).cast(BINARY.pyarrow_dtype))
    )


def main(key_path: str, source: str, target: str, scheduler: str | None = None) -> None:
    with (
        Client(scheduler) if scheduler else Client(n_workers=2, threads_per_worker=1, dashboard_address=None)
    ):
        table = dask.dataframe.read_parquet(source, dtype_backend="pyarrow")
        columns = {**table.dtypes, "plaintext": BINARY}
        table.map_partitions(decrypt, key_path, meta=columns).to_parquet(target, write_index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
