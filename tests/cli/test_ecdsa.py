"""ECDSA, judged by OpenSSL through the cryptography package, and by a plain reading of RFC 6979."""

import hashlib
import hmac
import random

import pytest
from conftest import gpucrypt, openssl
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from key_forms import der
from signing import messages, signed

CURVES = {
    **{f"P-{bits}": getattr(ec, f"SECP{bits}R1") for bits in (192, 224, 256, 384, 521)},
    "secp256k1": ec.SECP256K1,
    "brainpoolP256r1": ec.BrainpoolP256R1,
    "brainpoolP384r1": ec.BrainpoolP384R1,
}
HASHES = ["sha1", "sha224", "sha256", "sha384", "sha512"]


class Pair:
    def __init__(self, curve, folder, seed=0):
        text = openssl("ecparam", "-name", curve, "-param_enc", "explicit", "-text", "-noout").decode()
        self.order = int("".join(text.split("Order:")[1].split("Cofactor")[0].split()).replace(":", ""), 16)
        self.width = (self.order.bit_length() + 7) // 8
        self.secret = random.Random(f"{curve} {seed}").randrange(1, self.order)
        self.curve = CURVES[curve]()
        self.key = ec.derive_private_key(self.secret, self.curve)
        self.path = folder / f"key{seed}.pem"
        pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        self.path.write_bytes(self.key.private_bytes(pem, pkcs8, serialization.NoEncryption()))

    def point(self, form=serialization.PublicFormat.UncompressedPoint):
        return self.key.public_key().public_bytes(serialization.Encoding.X962, form)

    def leading_bits(self, data):
        return int.from_bytes(data, "big") >> max(0, 8 * len(data) - self.order.bit_length())

    def nonce(self, digest, name):
        seed = b"".join(
            x.to_bytes(self.width, "big") for x in (self.secret, self.leading_bits(digest) % self.order)
        )
        k, v = bytes(len(digest)), b"\1" * len(digest)
        for tail in [b"\0" + seed, b"\1" + seed] + [b"\0"] * 99:
            k = hmac.digest(k, v + tail, name)
            v = hmac.digest(k, v, name)
            stream = b""
            while tail != b"\0" + seed and len(stream) < self.width:
                v = hmac.digest(k, v, name)
                stream += v
            if 0 < self.leading_bits(stream) < self.order:
                return self.leading_bits(stream)
        raise AssertionError("no nonce")

    def expected(self, digest, name):
        k = self.nonce(digest, name)
        r = ec.derive_private_key(k, self.curve).public_key().public_numbers().x % self.order
        s = (self.leading_bits(digest) + r * self.secret) * pow(k, -1, self.order) % self.order
        return r, min(s, self.order - s) if self.curve.name == "secp256k1" else s

    def raw(self, r, s):
        return r.to_bytes(self.width, "big") + s.to_bytes(self.width, "big")

    def accepts(self, message, signature):
        try:
            self.key.public_key().verify(signature, message, ec.ECDSA(hashes.SHA256()))
        except InvalidSignature:
            return False
        return True


@pytest.mark.parametrize("curve", CURVES)
def test_signatures_are_those_of_rfc_6979(way, tmp_path, curve):
    pair = Pair(curve, tmp_path)
    for name in HASHES:
        size = hashlib.new(name).digest_size
        digests = [bytes(size), b"\xff" * size, *(hashlib.new(name, b"%d" % i).digest() for i in range(3))]
        records = [{"digest": digest.hex()} for digest in digests]
        expected = [pair.expected(digest, name) for digest in digests]
        flags = ["--key", pair.path, "--hash", name]
        assert way.sign(*flags, stdin=records) == [utils.encode_dss_signature(*both) for both in expected]
        raw = way.sign(*flags, "--no-check", "--signature-format", "raw", stdin=records)
        assert raw == [pair.raw(*both) for both in expected]


def malformed(r, s):
    def integer(value, extra=0):
        return der(2, value.to_bytes(value.bit_length() // 8 + 1 + extra, "big"))

    body = integer(r) + integer(s)
    good = der(0x30, body)
    return [
        b"",
        good + b"\0",
        good[:-1],
        der(0x31, body),
        der(0x30, body + integer(0)),
        der(0x30, integer(r)),
        der(0x30, integer(r, 1) + integer(s)),
        der(0x30, integer(r) + der(2, (-s).to_bytes(s.bit_length() // 8 + 1, "big", signed=True))),
        der(0x30, der(2, b"") + integer(s)),
        b"\x30\x82\0" + bytes([len(body)]) + body,
        b"\x30\x80" + body + b"\0\0",
        (b"\x30\x81" if len(body) < 128 else b"\x30") + bytes([len(body)]) + body,
    ]


@pytest.mark.parametrize("curve", CURVES)
def test_verdicts_are_those_of_openssl(way, tmp_path, curve):
    pair = Pair(curve, tmp_path)
    n = pair.order
    r, s = utils.decode_dss_signature(pair.key.sign(b"message", ec.ECDSA(hashes.SHA256())))
    numbers = [
        (r, s),
        (r, n - s),
        (0, s),
        (r, 0),
        (0, 0),
        (n, s),
        (r, n),
        (r + n, s),
        (r, s + n),
        (s, r),
        (r, s ^ 1),
    ]
    signatures = [utils.encode_dss_signature(*both) for both in numbers] + malformed(r, s)
    expected = [True, True] + [False] * (len(signatures) - 2)
    assert [pair.accepts(b"message", signature) for signature in signatures] == expected

    records = [signed(b"message", signature) for signature in signatures] + [
        signed(b"massage", signatures[0])
    ]
    assert way.verdicts("--key", pair.path, stdin=records) == [*expected, False]
    for point in (pair.point(), pair.point(serialization.PublicFormat.CompressedPoint)):
        keyed = [record | {"public_key": point.hex()} for record in records]
        assert way.verdicts("--curve", curve, stdin=keyed) == [*expected, False]

    low, high = (pair.raw(r, value) for value in sorted([s, n - s]))
    records = [signed(b"message", signature) for signature in (low, high, low[1:], b"\0" + low)]
    flags = ["--key", pair.path, "--signature-format", "raw"]
    assert way.verdicts(*flags, stdin=records) == [True, True, False, False]
    assert way.verdicts(*flags, "--low-s", stdin=records) == [True, False, False, False]


def test_bad_public_keys_fail_alone(way, tmp_path):
    pair = Pair("P-256", tmp_path)
    good = pair.point()
    points = [good[:-1] + bytes([good[-1] ^ 1]), b"\2" + b"\xff" * 32, b"\0", good[:-1], good]
    signature = pair.key.sign(b"", ec.ECDSA(hashes.SHA256()))
    records = [signed(b"", signature, public_key=point.hex()) for point in points]
    assert way.verdicts("--curve", "prime256v1", stdin=records) == ["bad_point"] * 3 + ["bad_length", True]


def test_many_interleaved_keys_keep_their_order(way, tmp_path):
    pairs = [Pair("P-256", tmp_path, seed) for seed in range(100 if way.name == "gpu" else 8)]
    records = [{"key": f"key{i % len(pairs)}", **messages(b"%d" % i)[0]} for i in range(3 * len(pairs))]
    signatures = way.sign("--key", tmp_path, stdin=records)
    assert all(pairs[i % len(pairs)].accepts(b"%d" % i, signature) for i, signature in enumerate(signatures))
    records = [record | {"signature": value.hex()} for record, value in zip(records, signatures, strict=True)]
    strangers = [records[0] | {"key": "key1"}, records[0] | {"key": "nobody"}, signed(b"0", signatures[0])]
    expected = [True] * len(records) + [False, "unknown_key", "missing_field"]
    assert way.verdicts("--key", tmp_path, stdin=records + strangers) == expected


def test_a_large_job_is_the_same_on_both_devices(gpu, tmp_path):
    flags = ["--key", Pair("P-256", tmp_path).path, "--encoding", "text", "--input-format", "lines"]
    lines = "".join(f"{i}\n" for i in range(70001))
    on_gpu, on_cpu = (gpucrypt("sign", *flags, "--device", name, stdin=lines) for name in ("gpu", "cpu"))
    assert (on_gpu.stdout, on_gpu.stderr) == (on_cpu.stdout, "")
