"""--key-type, where each record brings its key: RSA against `cryptography`, and curves against --curve."""

import functools
import json
import random

import pytest
from conftest import SAMPLES, b64, error_codes, gpucrypt, openssl
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding
from key_forms import der

RSA = ["--key-type", "RSA"]
SHA256 = hashes.SHA256()
PSS = padding.PSS(padding.MGF1(SHA256), 32)
OAEP = padding.OAEP(padding.MGF1(SHA256), SHA256, None)


@functools.cache
def private_key(bits=2048, exponent=65537):
    options = ["-pkeyopt", f"rsa_keygen_bits:{bits}", "-pkeyopt", f"rsa_keygen_pubexp:{exponent}"]
    return serialization.load_pem_private_key(openssl("genpkey", "-algorithm", "RSA", *options), None)


def mixed_keys():
    shapes = [(1024, 65537), (1025, 3), (1031, 65537), (2048, 65537), (2048, 17), (1536, 2**40 + 15)]
    return [private_key(*shape) for shape in shapes]


def public_der(key, form=serialization.PublicFormat.SubjectPublicKeyInfo):
    return key.public_key().public_bytes(serialization.Encoding.DER, form)


def numbers_der(*numbers):
    return der(
        0x30, b"".join(der(2, x.to_bytes(x.bit_length() // 8 + 1, "big", signed=True)) for x in numbers)
    )


@pytest.fixture(params=["library", "host", "gpu"])
def flags(request):
    if request.param == "gpu":
        request.getfixturevalue("gpu")
        return ["--device", "gpu"]
    return ["--device", "cpu", "--kernel", "library" if request.param == "library" else "m-ary"]


@pytest.mark.parametrize(("name", "scheme"), [("pkcs1", padding.PKCS1v15()), ("pss", PSS)])
def test_verify_takes_rsa_keys_of_mixed_sizes(flags, name, scheme):
    records, expected = [], []
    for key in mixed_keys():
        signature = key.sign(b"yes", scheme, SHA256)
        n = key.public_key().public_numbers().n
        beyond = (int.from_bytes(signature, "big") + n).to_bytes(len(signature) + 1, "big").lstrip(b"\0")
        for text, given, public, valid in [
            ("yes", signature, public_der(key), True),
            ("yes", signature, public_der(key, serialization.PublicFormat.PKCS1), True),
            ("no", signature, public_der(key), False),
            ("yes", signature, numbers_der(n + 2, 65537), False),
            ("yes", b"\0" + signature, public_der(key), False),
            ("yes", beyond, public_der(key), False),
        ]:
            records.append({"text": text, "signature": b64(given), "public_key": b64(public)})
            expected.append({"valid": valid})
    assert gpucrypt("verify", *RSA, "--padding", name, *flags, stdin=records, status=1).results == expected


def test_verify_takes_rsa_keys_with_long_messages(flags):
    key = private_key()
    texts = ["a" * size for size in (1, 32768, 32769, 300_000)]
    records = [
        {
            "text": text[:-1] + last,
            "signature": b64(key.sign(text.encode(), PSS, SHA256)),
            "public_key": b64(public_der(key)),
        }
        for text in texts
        for last in "ab"
    ]
    results = gpucrypt("verify", *RSA, "--padding", "pss", *flags, stdin=records, status=1).results
    assert [result["valid"] for result in results] == [True, False] * len(texts)


@pytest.mark.parametrize(("name", "scheme"), [("pkcs1", padding.PKCS1v15()), ("oaep", OAEP)])
def test_each_recipient_opens_its_own(flags, name, scheme):
    keys = mixed_keys()
    texts = [random.Random(i).randbytes(12 * i) for i in range(len(keys))]
    records = [
        {"plaintext": b64(text), "public_key": b64(public_der(key))}
        for text, key in zip(texts, keys, strict=True)
    ]
    options = ["--padding", name, "--allow-weak-keys", "--output-encoding", "hex"]
    results = gpucrypt("rsa-encrypt", *RSA, *options, *flags, stdin=records).results
    sealed = [bytes.fromhex(result["ciphertext"]) for result in results]
    assert [key.decrypt(each, scheme) for key, each in zip(keys, sealed, strict=True)] == texts


def test_without_padding_a_plaintext_is_a_number_below_its_modulus():
    n = private_key().public_key().public_numbers().n
    records = [
        {"plaintext": f"{x:0512x}", "public_key": numbers_der(n, 3).hex()} for x in (0, 1, 2**700, n - 1, n)
    ]
    run = gpucrypt("rsa-encrypt", *RSA, "--padding", "none", "--encoding", "hex", stdin=records, status=1)
    assert [int(result["ciphertext"], 16) for result in run.results[:4]] == [0, 1, 2**2100 % n, n - 1]
    assert error_codes(run)[4] == "out_of_range"


@pytest.mark.parametrize("command", ["verify", "rsa-encrypt"])
def test_a_bad_key_fails_only_its_record(command):
    key = private_key()
    n, good = key.public_key().public_numbers().n, public_der(key)
    cases = [
        (good, None),
        (b"", "bad_record"),
        (good[:-1], "bad_record"),
        (good + b"\0", "bad_record"),
        (numbers_der(n, 65537, 1), "bad_record"),
        (openssl("pkey", "-in", SAMPLES / "keys/p256.pem", "-pubout", "-outform", "DER"), "bad_record"),
        (openssl("pkey", "-in", SAMPLES / "keys/rsa-2048.pem", "-outform", "DER"), "bad_record"),
        (good.replace(bytes.fromhex("f70d010101"), bytes.fromhex("f70d01010a")), "bad_record"),
        *((numbers_der(n, e), "out_of_range") for e in (0, 1, 4, -3)),
        *((numbers_der(bad, 3), "out_of_range") for bad in (0, -n, n + 1, 2**1022 + 1, 2**16384 + 1)),
        (numbers_der(n, 2**256 + 1), "limit_exceeded"),
    ]
    fields = {"text": "a", "signature": key.sign(b"a", padding.PKCS1v15(), SHA256).hex()}
    records = [fields | {"public_key": public.hex()} for public, _ in cases]
    run = gpucrypt(command, *RSA, "--encoding", "hex", stdin=[*records, fields], status=1)
    assert error_codes(run) == [*(code for _, code in cases), "missing_field"]


def test_encrypting_to_a_short_key_needs_consent_and_room():
    record = [{"text": "", "public_key": b64(public_der(private_key(1024)))}]
    assert b"too weak" in gpucrypt("rsa-encrypt", *RSA, stdin=record, status=1).stdout
    run = gpucrypt("rsa-encrypt", *RSA, "--allow-weak-keys", "--hash", "sha512", stdin=record, status=1)
    assert b"too short for OAEP" in run.stdout


def test_beside_a_key_file_the_column_key_type_is_data_and_public_key_may_be():
    table = "text,public_key,key_type\nhello,no base64!,P-256\n"
    run = gpucrypt(
        "rsa-encrypt",
        "--key",
        SAMPLES / "keys/rsa-2048.pem",
        "--field",
        "public_key=",
        "--keep",
        "all",
        "--output-format",
        "jsonl",
        stdin=table,
    )
    assert json.loads(run.stdout).items() >= {"public_key": "no base64!", "key_type": "P-256"}.items()


def test_a_curve_is_a_key_type():
    record = {"private": b64(bytes(range(1, 33))), "text": "a"}
    signed = gpucrypt("sign", "--key-type", "p256", stdin=[record]).results
    assert signed == gpucrypt("sign", "--curve", "P-256", stdin=[record]).results

    scalar = [{"scalar": "0x" + bytes(range(1, 33)).hex()}]
    point = gpucrypt("ecmul", "--curve", "P-256", "--point-format", "compressed", stdin=scalar).results[0][
        "point"
    ]
    gpucrypt("verify", "--key-type", "P-256", stdin=[signed[0] | {"text": "a", "public_key": point}])
    meeting = [{"private": record["private"], "peer": point}]
    agreed = gpucrypt("ecdh", "--key-type", "P-256", stdin=meeting).results
    assert agreed == gpucrypt("ecdh", "--curve", "P-256", stdin=meeting).results


@pytest.mark.parametrize(
    "arguments",
    [
        ["sign", *RSA],
        ["ecdh", *RSA],
        ["rsa-encrypt", "--key-type", "P-256"],
        ["rsa-encrypt", *RSA, "--key", SAMPLES / "keys/rsa-2048.pem"],
        ["verify", *RSA, "--key", SAMPLES / "keys/rsa-2048.pem"],
        ["verify", *RSA, "--scheme", "ecdsa"],
        ["verify", "--key-type", "P-256", "--curve", "P-384"],
    ],
)
def test_a_key_type_that_cannot_serve_is_refused(arguments):
    assert "--key-type" in gpucrypt(*arguments, status=2).stderr
