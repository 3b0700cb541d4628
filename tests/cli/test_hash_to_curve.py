"""hash-to-curve, against the specifications written out with Python's integers."""

import hashlib
import json

import pytest
from conftest import SAMPLES, error_codes, gpucrypt, openssl
from curve_oracle import ED25519, from_openssl, multiply, uncompressed

P256 = from_openssl("prime256v1")
SSWU = "P256_XMD:SHA-256_SSWU_RO_"
RISTRETTO = "ristretto255-sha512"
SUITES = {
    SSWU: "P-256",
    "P384_XMD:SHA-384_SSWU_RO_": "P-384",
    "P521_XMD:SHA-512_SSWU_RO_": "P-521",
    "secp256k1_XMD:SHA-256_SSWU_RO_": "secp256k1",
    "edwards25519_XMD:SHA-512_ELL2_RO_": "Ed25519",
    "ristretto255_XMD:SHA-512_R255MAP_RO_": "ristretto255",
    RISTRETTO: "ristretto255",
    "x25519-sha256": "X25519",
    "p256-pjc": "P-256",
}
# On both sides of each size class.
MESSAGES = [bytes(i % 251 for i in range(size)) for size in (0, 1, 76, 77, 252, 253, 100_000)]


def hashed(suite, records, *options, status=0):
    return gpucrypt(
        "hash-to-curve", "--suite", suite, "--encoding", "hex", *options, stdin=records, status=status
    )


def as_records(messages):
    return [{"message": message.hex()} for message in messages]


def sha256(*parts):
    return hashlib.sha256(b"".join(parts)).digest()


def lift(x, parity):
    """None if x is not on P-256."""
    square = (x**3 + P256.a * x + P256.b) % P256.p
    y = pow(square, (P256.p + 1) // 4, P256.p)
    return (x, y if y % 2 == parity else P256.p - y) if y * y % P256.p == square else None


def by_rfc_9380(message, dst):
    dst = dst if len(dst) < 256 else sha256(b"H2C-OVERSIZE-DST-", dst)
    tag, p = dst + bytes([len(dst)]), P256.p
    seed, blocks = sha256(bytes(64), message, bytes([0, 96, 0]), tag), [bytes(32)]
    for number in (1, 2, 3):
        blocks.append(
            sha256(bytes(a ^ b for a, b in zip(seed, blocks[-1], strict=True)), bytes([number]), tag)
        )
    points = []
    for first in (32, 80):
        u = int.from_bytes(b"".join(blocks)[first : first + 48], "big") % p
        s = -10 * u * u
        x = -P256.b * (s * s + s + 1) * pow(P256.a * (s * s + s), -1, p) % p
        points.append(lift(x, u % 2) or lift(s * x % p, u % 2))
    return P256.add(*points)


def by_retries(message):
    x = int.from_bytes(sha256(b"\1", message) + sha256(b"\2", message), "big") % P256.p
    return lift(x, 0) or by_retries(x.to_bytes(32, "big").lstrip(b"\0"))


@pytest.mark.parametrize("kernel", ["window", "library"])
@pytest.mark.parametrize("dst", [b"\0\xff", b"d" * 255, b"d" * 256])
def test_messages_and_tags_of_any_length(kernel, dst):
    options = ["--dst-hex", dst.hex(), "--point-format", "uncompressed", "--raw", "--kernel", kernel]
    run = hashed(SSWU, as_records(MESSAGES), *options, "--device", "cpu")
    assert run.lines == [uncompressed(by_rfc_9380(message, dst)) for message in MESSAGES]


def test_retries_drop_leading_zero_bytes(device, tmp_path):
    messages = [*MESSAGES, b"item-363", b"item-17", b"item-275"]
    options = ["--scalar", 7, "--point-format", "uncompressed", "--raw", "--report", tmp_path / "report"]
    run = hashed("p256-pjc", as_records(messages), *options, "--device", device, "--kernel", "window")
    assert run.lines == [uncompressed(multiply(P256, 7, by_retries(message))) for message in messages]
    report = json.loads((tmp_path / "report").read_text())
    assert not report["constant_time"]
    assert device == "cpu" or report["items_on_cpu"] == 0


@pytest.mark.parametrize("suite", SUITES)
def test_two_parties_blind_in_either_order(device, suite, tmp_path):
    options = ["--device", device, "--raw", *(["--dst", "test"] if suite.endswith("_") else [])]
    a, b = 2**250 + 12345, 2**251 + 1
    once = hashed(suite, as_records(MESSAGES[:4]), "--scalar", a, *options, "--report", tmp_path / "report")
    assert json.loads((tmp_path / "report").read_text())["constant_time"] == (suite != "p256-pjc")
    again = ["--scalar", b, "--point-format", "compressed", "--encoding", "hex", "--raw", "--device", device]
    twice = gpucrypt("ecmul", "--curve", SUITES[suite], *again, stdin=once.stdout)
    assert twice.lines == hashed(suite, as_records(MESSAGES[:4]), "--scalar", a * b, *options).lines
    assert len(set(twice.lines)) == 4


def test_each_record_may_have_a_scalar_if_all_do():
    scalars = [0, 1, 5, 5 + (P256.order << 700)]
    records = [{"text": "é", "scalar": k} for k in scalars] + [{"message": "c3a9"}, {"scalar": 1}]
    run = hashed(SSWU, records, "--dst", "test", "--point-format", "uncompressed", status=1)
    point = by_rfc_9380("é".encode(), b"test")
    assert error_codes(run) == ["out_of_range", None, None, None, "missing_field", "missing_field"]
    expected = [uncompressed(multiply(P256, k, point)) for k in (1, 5, 5)]
    assert [result["point"] for result in run.results[1:4]] == expected
    assert error_codes(hashed(RISTRETTO, [{"text": "", "scalar": ED25519.order}], status=1)) == [
        "out_of_range"
    ]

    assert error_codes(hashed(RISTRETTO, records[:1], "--scalar", 3, status=1)) == ["bad_record"]


def test_a_record_that_has_lost_its_scalar_gets_no_unblinded_point():
    point = by_rfc_9380(b"a", b"test")
    once, five = (uncompressed(multiply(P256, k, point)) for k in (1, 5))
    options = ["--dst", "test", "--point-format", "uncompressed", "--output-format", "jsonl"]

    run = hashed(SSWU, 'text,scalar\na,5\na,\na, \na,""\na,1\n', *options, status=1)
    assert error_codes(run) == [None, *["missing_field"] * 3, None]
    assert [result.get("point") for result in run.results] == [five, None, None, None, once]
    assert hashed(SSWU, "text,scalar\na,\n", *options, "--scalar", 5).results == [{"point": five}]
    assert hashed(SSWU, "text,scalar\na,\n", *options, "--field", "scalar=").results == [{"point": once}]

    failed_earlier = [{"text": "a", "error": {"code": "bad_integer"}}]
    assert error_codes(hashed(SSWU, failed_earlier, *options, status=1)) == ["missing_field"]


@pytest.mark.parametrize("failed_first", [0, 3])
def test_a_lost_scalar_is_seen_whichever_thread_is_first(failed_first):
    records = [*[{}] * failed_first, {"text": "a", "scalar": 5}, *[{"text": "b"}] * 20]
    run = hashed(SSWU, records, "--dst", "test", "--device", "cpu", "-j", 8, "--batch-size", 1, status=1)
    assert error_codes(run) == [*["missing_field"] * failed_first, None, *["missing_field"] * 20]


def test_x25519_is_key_agreement_with_a_digest(device, tmp_path):
    key = SAMPLES / "keys/x25519.pem"
    (tmp_path / "peer").write_bytes(bytes.fromhex("302a300506032b656e032100") + sha256(b"someone"))
    secret = openssl("pkeyutl", "-derive", "-inkey", key, "-peerform", "DER", "-peerkey", tmp_path / "peer")
    run = hashed("x25519-sha256", [{"text": "someone"}], "--key", key, "--raw", "--device", device)
    assert run.lines == [secret.hex()]
    records = [{"text": "a"}, {"text": "a", "scalar": 2**256}]
    assert error_codes(hashed("x25519-sha256", records, status=1)) == ["missing_field", "limit_exceeded"]


def test_a_table_gets_one_column_of_points():
    table = 'id,Email\r\n1,a@example.com\r\n2,""\r\n'
    run = hashed("P256_XMD:SHA-256_SSWU_RO_", table, "--dst", "test", "--field", "text=email")
    points = [by_rfc_9380(text, b"test") for text in (b"a@example.com", b"")]
    assert run.lines == ["id,point,error"] + [
        f"{i},0{2 + y % 2}{x:064x}," for i, (x, y) in enumerate(points, 1)
    ]


def test_a_space_that_the_header_has_too_is_not_hashed():
    padded, meant = (hashed(RISTRETTO, f"{header}\n1, a\n", "--raw") for header in ("id, text", "id,text"))
    assert padded.lines + meant.lines == hashed(RISTRETTO, [{"text": "a"}, {"text": " a"}], "--raw").lines


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--suite is needed"),
        (["--suite", "sha256"], "ristretto255-sha512"),
        (["--suite", SSWU], "give --dst or --dst-hex"),
        (["--suite", SSWU, "--dst", ""], "not empty"),
        (["--suite", SSWU, "--dst", "a", "--dst-hex", "61"], "keep one"),
        (["--suite", SSWU, "--dst-hex", "6"], "--dst-hex"),
        (["--suite", RISTRETTO, "--dst", "a"], "has no DST"),
        (["--suite", RISTRETTO, "--scalar", "@missing.txt"], "missing.txt"),
        (["--suite", RISTRETTO, "--key", "secret.txt"], "--scalar @FILE"),
        (["--suite", RISTRETTO, "--scalar", "secret.txt"], "write @FILE"),
        (["--suite", "p256-pjc", "--arith", "gmp"], "no kernel for p256-pjc"),
        (["--suite", "p256-pjc", "--key", SAMPLES / "keys/p384.pem"], "a key on P-256"),
    ],
)
def test_a_job_that_cannot_run_says_why(arguments, message):
    assert message in gpucrypt("hash-to-curve", *arguments, stdin=[{"text": "a"}], status=2).stderr


def test_the_sample_job_runs():
    job = json.loads((SAMPLES / "hash-to-curve.json").read_text())
    scalar, dst = int(job["options"]["scalar"], 16), job["options"]["dst"].encode()
    run = gpucrypt("run", SAMPLES / "hash-to-curve.json", "--point-format", "uncompressed", "--raw")
    expected = [multiply(P256, scalar, by_rfc_9380(item["text"].encode(), dst)) for item in job["items"]]
    assert run.lines == list(map(uncompressed, expected))
