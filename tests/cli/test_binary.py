"""Binary records in and out."""

import base64
import json
import random
import resource

import pytest
from conftest import SAMPLES, gpucrypt

RSA = ["--key", SAMPLES / "keys/rsa-2048.pem"]
P256 = ["--key", SAMPLES / "keys/p256.pem"]
BINARY_IN = ["--input-format", "binary"]
BINARY_OUT = ["--output-format", "binary"]
VALUES = [b"\xef\xbb\xbf" + bytes(29), b"\n" * 32, random.Random(1).randbytes(32)]


def as_json(*arguments, field, values, result):
    records = [{field: base64.b64encode(value).decode()} for value in values]
    return [base64.b64decode(found[result]) for found in gpucrypt(*arguments, stdin=records).results]


@pytest.mark.parametrize("curve", ["P-256", "Ed25519", "X25519"])
def test_scalars_give_compressed_points(curve, device):
    command = ["ecmul", "--curve", curve, "--device", device]
    scalars = "".join(f"0x{value.hex()}\n" for value in VALUES)
    expected = gpucrypt(*command, "--point-format", "compressed", "--encoding", "hex", "--raw", stdin=scalars)
    assert gpucrypt(*command, *BINARY_IN, stdin=b"".join(VALUES)).stdout.hex() == "".join(expected.lines)
    xy = gpucrypt(*command, *BINARY_OUT, "--point-format", "xy", stdin=scalars).stdout
    assert xy.hex() == "".join(gpucrypt(*command, "--raw", stdin=scalars).stdout.decode().split()).replace(
        "0x", ""
    )


def test_infinity_is_zeros_only_where_no_point_is():
    command = ["ecmul", "--curve", "P-256", *BINARY_IN, "--width", 1]
    assert gpucrypt(*command, stdin=b"\1\0\1").stdout[33:66] == bytes(33)
    stopped = gpucrypt(*command, "--point-format", "xy", stdin=b"\1\0\1", status=1)
    assert (len(stopped.stdout), "record 2" in stopped.stderr) == (64, True)


def test_rsa_there_and_back(device):
    wrapped = gpucrypt("rsa-encrypt", *RSA, *BINARY_IN, "--width", 32, stdin=b"".join(VALUES)).stdout
    decrypt = ["rsa-decrypt", *RSA, *BINARY_IN, "--device", device]
    assert gpucrypt(*decrypt, "--expect-length", 32, stdin=wrapped).stdout == b"".join(VALUES)
    assert [base64.b64decode(r["plaintext"]) for r in gpucrypt(*decrypt, stdin=wrapped).results] == VALUES
    assert "--expect-length" in gpucrypt(*decrypt, *BINARY_OUT, stdin=wrapped, status=2).stderr
    other = gpucrypt(*decrypt, "--expect-length", 31, "--output-format", "jsonl", stdin=wrapped, status=1)
    assert {result["error"]["code"] for result in other.results} == {"bad_length"}


def test_signatures_are_raw_and_verdicts_one_byte():
    signatures = gpucrypt("sign", *P256, *BINARY_IN, "--width", 32, stdin=b"".join(VALUES)).stdout
    raw = ["--signature-format", "raw"]
    assert signatures == b"".join(
        as_json("sign", *P256, *raw, field="message", values=VALUES, result="signature")
    )
    signed = gpucrypt("sign", *P256, "--keep", "all", stdin=[{"text": "a"}, {"text": "b"}]).results
    records = [signed[0], signed[1] | {"text": "c"}, signed[1]]
    assert gpucrypt("verify", *P256, *BINARY_OUT, stdin=records, status=1).stdout == b"\1\0\1"


def test_shared_secrets_from_compressed_peers():
    peers = gpucrypt("ecmul", "--curve", "P-256", *BINARY_IN, stdin=b"".join(VALUES)).stdout
    expected = as_json(
        "ecdh", *P256, field="peer", values=[peers[:33], peers[33:66], peers[66:]], result="secret"
    )
    assert gpucrypt("ecdh", *P256, *BINARY_IN, stdin=peers).stdout == b"".join(expected)


def test_a_failed_record_stops_the_job_and_keeps_the_old_output(tmp_path):
    (tmp_path / "out").write_text("old")
    invert = ["bigint", "modinv", "--modulus", 1000, *BINARY_IN]
    done = gpucrypt(*invert, "-o", tmp_path / "out", stdin=b"\0\3\0\2\0\7", status=1)
    assert "record 2: a:" in done.stderr
    assert ((tmp_path / "out").read_text(), (tmp_path / "out.partial").read_bytes()) == ("old", b"\2\x9b")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ecmul", "--curve", "P-256", *BINARY_IN], "only 8 of its 32 bytes"),
        (["sign", *P256, *BINARY_IN], "--width"),
        (["ecadd", "--curve", "P-256", *BINARY_IN], "auto, jsonl, json, csv, not"),
        (["bigint", "mul", *BINARY_OUT], "one width"),
        (["ecmul", "--curve", "P-256", "--width", 8], "--input-format binary"),
    ],
)
def test_what_has_no_width_is_refused(arguments, words):
    assert words in gpucrypt(*arguments, stdin=b"\1" * 40, status=2).stderr


@pytest.fixture
def cubes(tmp_path):
    """Half of the results are zeros."""
    bases = [i % 2 * i for i in range(40_000)]
    (tmp_path / "in").write_bytes(b"".join(base.to_bytes(3, "big") for base in bases))
    expected = b"".join(pow(base, 3, 1000003).to_bytes(3, "big") for base in bases)
    return ["modexp", "--exponent", 3, "--modulus", 1000003, *BINARY_IN, tmp_path / "in"], expected


@pytest.mark.parametrize(("hole", "resumed"), [(None, 20_000), (30_000, 10_000)])
def test_resume_tells_zeros_from_lost_data(cubes, tmp_path, hole, resumed):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_100, 60_100))

    job = [*cubes[0], "-o", tmp_path / "out", "--batch-size", 1000, "--device", "cpu"]
    gpucrypt(*job, status=2, preexec_fn=limit)
    if hole:
        with open(tmp_path / "out.partial", "r+b") as partial:
            partial.seek(hole)
            partial.write(bytes(512))
    assert json.loads(gpucrypt(*job, "--resume", "--report", "-").stdout)["resumed"] == resumed
    assert (tmp_path / "out").read_bytes() == cubes[1]


def test_shards_add_up(cubes):
    assert b"".join(gpucrypt(*cubes[0], "--shard", f"{i}/7").stdout for i in range(7)) == cubes[1]
