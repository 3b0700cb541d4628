"""rsa-encrypt and rsa-decrypt, against the openssl command."""

import base64
import json
import random

import pytest
from conftest import SAMPLES, b64, gpucrypt, openssl

KEY = SAMPLES / "keys/rsa-2048.pem"


def pkeyopts(*options):
    return [word for option in options for word in ("-pkeyopt", option)]


def encrypt(plaintexts, *options, key=KEY):
    records = [{"id": i, "plaintext": b64(plaintext)} for i, plaintext in enumerate(plaintexts)]
    return gpucrypt("rsa-encrypt", "--key", key, *options, stdin=records).results


def make_key(path, bits, *options):
    openssl("genpkey", "-algorithm", "RSA", *pkeyopts(f"rsa_keygen_bits:{bits}", *options), "-out", path)
    return path


@pytest.mark.parametrize("size", [128, 129, 130, 131])
def test_every_byte_counts_in_the_comparison_with_the_modulus(size, tmp_path):
    n = int.from_bytes(b"\x81" * size, "big")
    (tmp_path / "key.json").write_text(
        json.dumps({"kty": "RSA", "n": b64(n.to_bytes(size, "big")), "e": "AQAB"})
    )
    values = [
        n,
        *(n + sign * (256**place - lower) for place in range(size) for sign in (1, -1) for lower in (0, 1)),
    ]
    records = [{"plaintext": b64(value.to_bytes(size, "big"))} for value in values]
    run = gpucrypt(
        "rsa-encrypt",
        "--key",
        tmp_path / "key.json",
        "--padding",
        "none",
        "--allow-weak-keys",
        stdin=records,
        status=1,
    )
    assert ["error" in result for result in run.results] == [value >= n for value in values]


OAEP = "rsa_padding_mode:oaep"
PADDINGS = [
    ([], [OAEP, "rsa_oaep_md:sha256"], 190),
    (["--hash", "SHA-1"], [OAEP], 214),
    (["--mgf1-hash", "sha1"], [OAEP, "rsa_oaep_md:sha256", "rsa_mgf1_md:sha1"], 190),
    (
        ["--hash", "sha512", "--label", b64(b"\x01\x02")],
        [OAEP, "rsa_oaep_md:sha512", "rsa_oaep_label:0102"],
        126,
    ),
    (["--padding", "pkcs1"], ["rsa_padding_mode:pkcs1"], 245),
]


@pytest.mark.parametrize(("ours", "theirs", "room"), PADDINGS)
def test_ciphertexts_pass_both_ways_with_openssl(device, ours, theirs, room):
    messages = [b"\0", b"a data key", bytes(room), b"\xff" * room]
    tool = ["pkeyutl", "-inkey", KEY, *pkeyopts(*theirs)]
    lines = "\n".join(b64(openssl(*tool, "-encrypt", stdin=message)) for message in messages)
    opened = gpucrypt("rsa-decrypt", "--key", KEY, "--device", device, *ours, stdin=lines).results
    assert opened == [{"plaintext": b64(message)} for message in messages]

    for message, result in zip(messages, encrypt(messages, "--device", device, *ours), strict=True):
        assert openssl(*tool, "-decrypt", stdin=base64.b64decode(result["ciphertext"])) == message

    too_long = gpucrypt("rsa-encrypt", "--key", KEY, *ours, stdin=b64(bytes(room + 1)), status=1)
    assert too_long.results[0]["error"]["code"] == "bad_length"


def test_encryption_is_fresh_each_time_and_takes_empty_messages():
    first, second = encrypt([b"", b""])
    assert first["ciphertext"] != second["ciphertext"]
    assert gpucrypt("rsa-decrypt", "--key", KEY, stdin=[first]).results == [{"id": 0, "plaintext": ""}]


def test_a_ciphertext_may_lose_its_leading_zeros_or_gain_a_sign_byte():
    forms = [b"\x05", bytes(255) + b"\x05", bytes(256) + b"\x05"]
    run = gpucrypt(
        "rsa-decrypt", "--key", KEY, "--padding", "none", "--raw", stdin="\n".join(map(b64, forms))
    )
    expected = openssl(
        "pkeyutl", "-decrypt", "-inkey", KEY, *pkeyopts("rsa_padding_mode:none"), stdin=forms[1]
    )
    assert run.lines == [b64(expected)] * 3


def test_bad_records_fail_alone_with_their_lines(device):
    good = encrypt([b"fine"])[0]
    bad = [
        {"ciphertext": value} for value in ("*", b64(b"\xff" * 256), b64(b"\x01" * 257), b64(b"\x01" * 256))
    ]
    records = [good, *bad, {}, good | {"label": b64(b"other")}, good]
    results = gpucrypt("rsa-decrypt", "--key", KEY, "--device", device, stdin=records, status=1).results
    assert results[0] == results[-1] == {"id": 0, "plaintext": b64(b"fine")}
    errors = [result["error"] for result in results[1:-1]]
    assert [error["line"] for error in errors] == [2, 3, 4, 5, 6, 7]
    assert [error["code"] for error in errors] == [
        *("bad_encoding", "out_of_range", "bad_length"),
        *("decryption_failed", "missing_field", "decryption_failed"),
    ]
    assert errors[3]["message"] == errors[5]["message"]


def test_when_every_oaep_record_fails_the_usual_causes_are_named_once():
    run = gpucrypt("rsa-decrypt", "--key", KEY, stdin=encrypt([b"a", b"b"], "--hash", "sha1"), status=1)
    assert run.stderr.count("--mgf1-hash sha1") == 1
    assert gpucrypt("rsa-decrypt", "--key", KEY, stdin=[{"x": 1}], status=1).stderr == ""


def test_fail_fast_stops_at_the_first_failure_and_keeps_the_partial_file(tmp_path):
    good = encrypt([b"fine"])
    output = tmp_path / "out"
    gpucrypt(
        "rsa-decrypt", "--key", KEY, "--fail-fast", "-o", output, stdin=good * 30 + [{}] + good * 30, status=1
    )
    assert not output.exists()
    assert len((tmp_path / "out.partial").read_text().splitlines()) == 31


def test_the_report_counts_and_times_the_job(tmp_path):
    report, output = tmp_path / "report.json", tmp_path / "out"
    options = ["--report", report, "-o", output, "--device", "cpu", "--arith", "tensor"]
    gpucrypt("rsa-decrypt", "--key", KEY, *options, stdin=[*encrypt([b"a", b"b"]), {}], status=1)
    expected = {
        "version": 1,
        "command": "rsa-decrypt",
        "kernel": "m-ary",
        "arith": "tensor",
        "constant_time": True,
    }
    expected |= {"items": 3, "failed": 1, "items_on_cpu": 2, "recomputed": 0, "resumed": 0}
    written = json.loads(report.read_text())
    assert {name: written[name] for name in expected} == expected
    assert written["device"]["kind"] == "cpu"
    assert set(written["seconds"]) == {
        "wall",
        "startup",
        "parse",
        "to_device",
        "kernel",
        "from_device",
        "write",
    }
    assert output.stat().st_mode & 0o777 == 0o600


@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("bits", [2048, 3072, 4096])
@pytest.mark.parametrize(
    "options", [[], ["--arith", "cios"], ["--variable-time"], ["--arith", "dpf", "--variable-time"]], ids=str
)
def test_many_blocks_on_the_gpu_need_no_help_from_the_cpu(tmp_path, bits, options):
    key, report = make_key(tmp_path / "key.pem", bits), tmp_path / "report.json"
    messages = [random.Random(i).randbytes(32) for i in range(30001)]
    records = encrypt(messages, key=key)
    run = gpucrypt(
        "rsa-decrypt", "--key", key, "--device", "gpu", "--report", report, *options, stdin=records
    )
    assert run.results == [{"id": i, "plaintext": b64(message)} for i, message in enumerate(messages)]
    written = json.loads(report.read_text())
    assert (written["recomputed"], written["items_on_cpu"], written["device"]["kind"]) == (0, 0, "gpu")


def test_interleaved_keys_of_several_shapes_keep_their_order(tmp_path, device):
    shapes = {
        "a": [1024],
        "b": [1024, "rsa_keygen_pubexp:3"],
        "c": [1537],
        "d": [2048, "rsa_keygen_primes:3"],
    }
    (tmp_path / "keys").mkdir()
    for name, shape in shapes.items():
        make_key(tmp_path / f"keys/{name}.pem", *shape)
    names = random.Random(1).choices(list(shapes), k=500)
    options = ["--key", tmp_path / "keys", "--device", device, "--report", tmp_path / "report.json", "--raw"]
    sealed = gpucrypt(
        "rsa-encrypt",
        *options,
        "--allow-weak-keys",
        stdin=[{"key": name, "text": str(i)} for i, name in enumerate(names)],
    )
    records = [{"key": name, "ciphertext": line} for name, line in zip(names, sealed.lines, strict=True)]
    opened = gpucrypt("rsa-decrypt", *options, "--output-encoding", "text", stdin=records)
    assert opened.lines == [str(i) for i in range(500)]
    assert json.loads((tmp_path / "report.json").read_text())["items_on_cpu"] == (
        500 if device == "cpu" else 0
    )


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--kernel", "comb"], "--kernel m-ary --arith tensor"),
        (["--window", "9"], "[--window 1..6]"),
        (["--kernel", "library", "--device", "gpu"], "only on the CPU"),
        (["--device", "gpu:99"], "--device cpu"),
        (["--padding", "pss"], "oaep, pkcs1, none"),
        (["--hash", "md5"], "sha256"),
        (["--padding", "pkcs1", "--label", "AA=="], "--padding oaep"),
        (["--encoding", "text"], "--input-format"),
        (["-j", "0"], "from 1 to"),
        (["-o", KEY], "rsa-2048.pem"),
        (["--report", KEY], "rsa-2048.pem"),
        (["--frobnicate"], "rsa-decrypt --help"),
    ],
)
def test_wrong_usage_says_what_to_do(options, advice):
    run = gpucrypt("rsa-decrypt", "--key", KEY, *options, status=2)
    assert advice in run.stderr
    assert run.stdout == b""
