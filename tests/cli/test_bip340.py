"""BIP-340, judged by a plain reading of it."""

import hashlib
import random

import pytest
from conftest import gpucrypt
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from curve_oracle import from_openssl, multiply
from key_forms import KEYS
from signing import READ_FILES, key, messages, signed

K1 = from_openssl("secp256k1")
N = K1.order
SCHEME = ["--scheme", "bip340"]
OWN_KEYS = ["--curve", "secp256k1", *SCHEME]
EVEN, ODD = 5, 6  # Private keys, by the y of their points.


def octets(number):
    return number.to_bytes(32, "big")


def tagged(tag, data):
    return int.from_bytes(
        hashlib.sha256(2 * hashlib.sha256(f"BIP0340/{tag}".encode()).digest() + data).digest(), "big"
    )


def with_even_y(scalar):
    """The scalar or its negative, and their x."""
    x, y = multiply(K1, scalar, K1.g)
    return N - scalar if y % 2 else scalar, octets(x)


def finish(secret, message, k, r):
    d, public = with_even_y(secret)
    return r + octets((k + tagged("challenge", r + public + message) * d) % N)


def expected(secret, message, aux=bytes(32)):
    d, public = with_even_y(secret)
    k = tagged("nonce", octets(d ^ tagged("aux", aux)) + public + message) % N
    return finish(secret, message, *with_even_y(k))


def test_signatures_of_every_size_class_with_keys_of_both_parities(way):
    assert (with_even_y(EVEN)[0], with_even_y(ODD)[0]) == (EVEN, N - ODD)
    sizes = [0, 1, 32, 48, 49, 55, 56, 240, 241, 497, 1024, 1025, 5000]
    cases = [
        (EVEN + i % 2, random.Random(size).randbytes(size), octets(i**40)) for i, size in enumerate(sizes)
    ]
    cases += [(1, b"first", b"\xff" * 32), (N - 1, b"last", bytes(32))]
    records = [
        {"private": octets(d).hex(), "message": text.hex(), "aux": aux.hex()} for d, text, aux in cases
    ]
    signatures = [expected(*case) for case in cases]
    assert way.sign(*OWN_KEYS, stdin=records, on_cpu=2) == signatures
    assert way.sign(*OWN_KEYS, "--no-check", stdin=records, on_cpu=2) == signatures

    records = [
        signed(text + more, signature, public_key=with_even_y(d)[1].hex())
        for (d, text, _), signature in zip(cases, signatures, strict=True)
        for more in (b"", b"\0")
    ]
    assert way.verdicts(*OWN_KEYS, stdin=records, on_cpu=5) == [True, False] * len(cases)


def test_a_key_file_and_no_aux(way, tmp_path):
    secret = load_pem_private_key((KEYS / "secp256k1.pem").read_bytes(), None).private_numbers().private_value
    (tmp_path / "file").write_bytes(texts := bytes(range(256)) * 300)
    records = [*messages(b"short"), {"file": str(tmp_path / "file")}]
    signatures = way.sign(*key("secp256k1"), *SCHEME, *READ_FILES, stdin=records, on_cpu=1)
    assert signatures == [expected(secret, b"short"), expected(secret, texts)]
    records = [record | {"signature": each.hex()} for record in records for each in signatures]
    assert way.verdicts(*key("secp256k1.pub"), *SCHEME, *READ_FILES, stdin=records, on_cpu=2) == [
        True,
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("size", [32, 2000])
def test_verdicts(way, size):
    message, public = bytes(size), with_even_y(ODD)[1]
    good = expected(ODD, message)
    k, r = with_even_y(99)
    cases = [
        (good, public, True),
        (finish(ODD, message, k, r), public, True),
        (finish(ODD, message, N - k, r), public, False),  # R has an odd y.
        (finish(ODD, message, 0, bytes(32)), public, False),  # R is the point at infinity.
        (octets(K1.p) + good[32:], public, False),
        (good[:32] + octets(N), public, False),
        (good[:32] + bytes(32), public, False),
        (good[:63], public, False),
        (good + b"\0", public, False),
        (good, with_even_y(EVEN)[1], False),
        (good, octets(5), "bad_point"),
        (good[:63], octets(5), "bad_point"),
        (good, bytes(32), "bad_point"),
        (good, octets(K1.p + 1), "bad_point"),  # 1 would be on the curve.
        (good, b"\2" + public, "bad_length"),
    ]
    records = [signed(message, signature, public_key=x.hex()) for signature, x, _ in cases]
    on_cpu = 10 if size > 1024 else 0
    assert way.verdicts(*OWN_KEYS, stdin=records, on_cpu=on_cpu) == [verdict for _, _, verdict in cases]


def test_records_that_cannot_be_signed(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate((16 << 20) + 1)
    cases = [
        ({"text": "a", "aux": "00"}, "bad_length"),
        ({"text": "a", "aux": ""}, "bad_length"),
        ({"digest": "00" * 32}, "bad_record"),
        ({"file": str(tmp_path / "large")}, "limit_exceeded"),
        ({"text": "a" * 2000, "private": "00"}, "out_of_range"),
    ]
    records = [{"private": "01"} | record for record, _ in cases]
    results = gpucrypt("sign", *OWN_KEYS, *READ_FILES, "--encoding", "hex", stdin=records, status=1).results
    assert [result["error"]["code"] for result in results] == [code for _, code in cases]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sign", *key("p256"), *SCHEME], "needs secp256k1"),
        (["sign", *key("rsa-2048"), *SCHEME], "needs secp256k1"),
        (["verify", "--curve", "Ed25519", *SCHEME], "needs secp256k1"),
        (["sign", *key("secp256k1"), "--scheme", "ed25519"], "does not go with secp256k1"),
        (["sign", *OWN_KEYS, "--hash", "sha256"], "BIP-340 has its own hash"),
        (["sign", *OWN_KEYS, "--input-format", "checksums"], "not their checksums"),
        (["sign", *OWN_KEYS, "--signature-format", "recoverable"], "goes with ECDSA"),
        (["verify", *OWN_KEYS, "--low-s"], "ECDSA"),
    ],
)
def test_wrong_usage(arguments, message):
    assert message in gpucrypt(*arguments, status=2).stderr
