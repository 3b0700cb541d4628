"""sign --curve, where each record has its private key. BIP-340's are in test_bip340.py."""

import hashlib
import random

import pytest
from conftest import error_codes, gpucrypt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from curve_oracle import from_openssl
from signing import READ_FILES, key
from test_ecdsa import Pair


@pytest.mark.parametrize(
    ("curve", "name"),
    [("P-256", "sha256"), ("P-521", "sha1"), ("secp256k1", "sha512"), ("brainpoolP384r1", "sha384")],
)
def test_ecdsa_signs_as_with_a_key_file(way, tmp_path, curve, name):
    pairs = [Pair(curve, tmp_path, seed) for seed in range(3)]
    records = [
        {"private": pair.secret.to_bytes(pair.width + i, "big").hex(), "text": "same"}
        for i, pair in enumerate(pairs)
    ]
    signatures = way.sign("--curve", curve, "--hash", name, "--signature-format", "raw", stdin=records)
    assert signatures == [
        pair.raw(*pair.expected(hashlib.new(name, b"same").digest(), name)) for pair in pairs
    ]


def test_ed25519_takes_seeds(way, tmp_path):
    texts = [random.Random(size).randbytes(size) for size in (0, 48, 49, 1024, 1025, (1 << 20) + 1)]
    seeds = [bytes(32), b"\xff" * 32, *(random.Random(i).randbytes(32) for i in range(4))]
    (tmp_path / "file").write_bytes(texts[-1])
    subjects = [*({"message": text.hex()} for text in texts[:-1]), {"file": str(tmp_path / "file")}]
    records = [subject | {"private": seed.hex()} for subject, seed in zip(subjects, seeds, strict=True)]
    assert way.sign("--curve", "Ed25519", *READ_FILES, stdin=records, on_cpu=2) == [
        Ed25519PrivateKey.from_private_bytes(seed).sign(text) for seed, text in zip(seeds, texts, strict=True)
    ]


@pytest.mark.parametrize("scheme", ["ecdsa", "bip340"])
def test_a_key_out_of_range_fails_its_record_and_is_not_shown(scheme):
    order = from_openssl("secp256k1").order
    keys = ["", "00" * 32, f"{order:x}", "01" + "ab" * 32, f"{order - 1:x}"]
    records = [*({"private": private, "text": "a"} for private in keys), {"text": "a"}]
    run = gpucrypt(
        "sign", "--curve", "secp256k1", "--scheme", scheme, "--encoding", "hex", stdin=records, status=1
    )
    assert error_codes(run) == ["out_of_range"] * 4 + [None, "missing_field"]
    assert "abab" not in run.stdout.decode() + run.stderr


def test_a_seed_has_one_length():
    records = [{"private": "00" * size, "text": "a"} for size in (0, 31, 32, 64)]
    run = gpucrypt("sign", "--curve", "Ed25519", "--encoding", "hex", stdin=records, status=1)
    assert error_codes(run) == ["bad_length", "bad_length", None, "bad_length"]


def test_a_curve_must_be_that_of_the_key_and_have_signatures():
    assert "as --curve says" in gpucrypt("sign", *key("p256"), "--curve", "P-384", status=2).stderr
    assert "no signatures" in gpucrypt("sign", "--curve", "X25519", status=2).stderr


@pytest.mark.parametrize("curve", [[], ["--curve", "P-256"]])
def test_a_record_with_its_own_key_is_not_signed_with_another(curve):
    records = [{"text": "a", "private": "AQ=="}, {"text": "a", "private": True}, {"text": "a", "aux": 7}]
    run = gpucrypt("sign", *key("p256"), *curve, stdin=records, status=1)
    assert error_codes(run) == ["bad_record", "bad_record", None]
    left_out = gpucrypt("sign", *key("p256"), *curve, "--field", "private=", stdin=records)
    assert left_out.results == [run.results[2]] * 3


def test_a_spoilt_member_fails_its_record():
    one = "00" * 31 + "01"
    repeated = f'{{"text":"a","private":"{one}","aux":"{one}","AUX":"{one}"}}\n'
    records = 2 * repeated + '{"text":"a","private":"01","Private":"02"}\n{"text":"a","private":"\\ud800"}\n'
    options = ["--curve", "secp256k1", "--scheme", "bip340", "--encoding", "hex"]
    run = gpucrypt("sign", *options, stdin=records, status=1)
    assert error_codes(run) == ["bad_record"] * 3 + ["bad_encoding"]
