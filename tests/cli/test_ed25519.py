"""Ed25519, judged by OpenSSL through the cryptography package."""

import hashlib
import os
import random
import threading

from conftest import gpucrypt
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from key_forms import load_sample
from signing import READ_FILES, key, messages, signed

P = 2**255 - 19
L = 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED
KEY = load_sample("ed25519")
PUBLIC = KEY.public_key().public_bytes(serialization.Encoding.Raw, serialization.PublicFormat.Raw)


def little(value):
    return value.to_bytes(32, "little")


def openssl_accepts(public, message, signature):
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def test_every_length_around_the_blocks_and_size_classes(way):
    sizes = [*range(100), 175, 176, 207, 208, 240, 241, 496, 497, 1023, 1024, 1025, 100000]
    texts = [random.Random(size).randbytes(size) for size in sizes]
    expected = [KEY.sign(text) for text in texts]
    for flags in ([], ["--no-check"]):
        assert way.sign(*key("ed25519"), *flags, stdin=messages(*texts), on_cpu=2) == expected

    records = [signed(*both) for both in zip(texts, expected, strict=True)]
    records += [signed(*both) for both in zip(texts[1:], expected, strict=False)]
    verdicts = [True] * len(texts) + [False] * (len(texts) - 1)
    assert way.verdicts(*key("ed25519.pub"), stdin=records, on_cpu=4) == verdicts
    keyed = [record | {"public_key": PUBLIC.hex()} for record in records]
    assert way.verdicts("--curve", "ed25519", stdin=keyed, on_cpu=4) == verdicts


def test_signatures_must_be_canonical(way):
    good = KEY.sign(b"x")
    s = int.from_bytes(good[32:], "little")
    signatures = [
        good,
        good[:32] + little(s + L),
        good[:32] + little(s + 8 * L),
        good[:-1],
        good + b"\0",
        b"",
    ]
    records = [signed(b"x", signature) for signature in signatures]
    assert way.verdicts(*key("ed25519.pub"), stdin=records) == [True] + [False] * 5


def small_order_points():
    """Each y whose point has the order 1, 2, 4 or 8, with both signs of x."""
    d = -121665 * pow(121666, -1, P)
    y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
    assert (d * y**4 + 2 * y**2) % P == 1
    return [little(each + sign) for each in (1, P - 1, 0, y, P - y) for sign in (0, 2**255)]


def test_no_signature_is_valid_under_a_key_of_small_order(way):
    """With S = 0, the equation holds whenever R = -k A."""
    points = small_order_points()
    cases = [(a, text, r + bytes(32)) for a in points for r in points for text in (b"short", bytes(2000))]
    records = [signed(message, signature, public_key=a.hex()) for a, message, signature in cases]
    records.append(signed(b"x", KEY.sign(b"x"), public_key=PUBLIC.hex()))
    assert way.verdicts("--curve", "Ed25519", stdin=records) == ["bad_point"] * len(cases) + [True]


def test_an_r_of_small_order_is_judged_without_the_cofactor(way):
    """Under the key B, S = k satisfies the equation times 8. The last two R are not canonical."""
    base = little(4 * pow(5, -1, P) % P)
    commitments = [*small_order_points(), little(P + 1), little(P)]
    challenges = [int.from_bytes(hashlib.sha512(r + base).digest(), "little") for r in commitments]
    signatures = [r + little(k % L) for r, k in zip(commitments, challenges, strict=True)]
    expected = [openssl_accepts(base, b"", signature) for signature in signatures]
    assert expected == [True] + [False] * 11
    records = [signed(b"", signature, public_key=base.hex()) for signature in signatures]
    assert way.verdicts("--curve", "Ed25519", stdin=records) == expected


def test_keys_must_be_canonical_points(way):
    keys = [little(P + 1), little(P + 3), little(2), PUBLIC[1:]]
    for text in (b"", bytes(2000)):
        records = [signed(text, little(1) + bytes(32), public_key=a.hex()) for a in keys]
        assert way.verdicts("--curve", "Ed25519", stdin=records) == ["bad_point"] * 3 + ["bad_length"]


def test_files_of_every_size(way, tmp_path):
    contents = {
        str(tmp_path / str(size)): random.Random(size).randbytes(size) for size in (0, 900, 2**20, 2**21 + 1)
    }
    for path, data in contents.items():
        with open(path, "wb") as file:
            file.write(data)
    signatures = way.sign(*key("ed25519"), *READ_FILES, stdin=[{"file": path} for path in contents], on_cpu=2)
    assert signatures == [KEY.sign(data) for data in contents.values()]

    last = signatures[-1]
    too_large = last[:32] + little(int.from_bytes(last[32:], "little") + L)
    pairs = [*zip(contents, signatures, strict=True), (path, signatures[0]), (path, too_large)]
    records = [{"file": path, "signature": signature.hex()} for path, signature in pairs]
    assert way.verdicts(*key("ed25519.pub"), *READ_FILES, stdin=records, on_cpu=4) == [True] * 4 + [False] * 2


def test_a_file_that_changes_between_the_passes_is_not_signed(tmp_path):
    path = tmp_path / "restless"
    path.write_bytes(bytes(2**23))
    done = threading.Event()

    def scribble():
        with path.open("r+b") as file:
            while not done.is_set():
                os.pwrite(file.fileno(), os.urandom(16), 2**22)

    scribbler = threading.Thread(target=scribble)
    scribbler.start()
    try:
        results = gpucrypt(
            "sign", *key("ed25519"), *READ_FILES, stdin=[{"file": str(path)}] * 8, status=1
        ).results
    finally:
        done.set()
        scribbler.join()
    assert any(
        "changed while it was read" in result.get("error", {}).get("message", "") for result in results
    )


def test_digests_are_refused():
    [result] = gpucrypt("sign", *key("ed25519"), stdin=[{"digest": "A" * 43}], status=1).results
    assert "signs the message itself" in result["error"]["message"]
    assert "checksums" in gpucrypt("sign", *key("ed25519"), "--input-format", "checksums", status=2).stderr
    assert "--hash" in gpucrypt("sign", *key("ed25519"), "--hash", "sha256", status=2).stderr
