"""ML-DSA from the shell. tests/python/test_ml_dsa.py holds it to another library."""

import base64
import hashlib
from pathlib import Path

import pytest
from conftest import SAMPLES, b64, error_codes, gpucrypt
from signing import run_sample

ED25519 = SAMPLES / "keys/ed25519.pem"


@pytest.fixture(scope="module")
def keys(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("keys")
    for number in (44, 65, 87):
        gpucrypt("keygen", f"ML-DSA-{number}", "-o", folder / f"{number}.pem")
        (folder / f"{number}.pub").write_bytes(
            gpucrypt("key-info", folder / f"{number}.pem", "--public", "pem").stdout
        )
    return folder


def test_files_of_any_length_are_signed_as_their_bytes(keys: Path, tmp_path: Path, device: str) -> None:
    files = [tmp_path / str(size) for size in (0, 100, 65536, 1_000_001)]
    for file in files:
        file.write_bytes(hashlib.shake_128(b"").digest(int(file.name)))
    options = ["--key", keys / "87.pem", "--context", "release", "--encoding", "text", "--device", device]
    gpucrypt("sign", *options, "--deterministic", "--detached", *files)
    records = [{"message": b64(file.read_bytes()), "context": b64(b"release")} for file in files]
    made = gpucrypt(
        "sign", "--key", keys / "87.pem", "--deterministic", "--encoding", "base64", stdin=records
    ).results
    assert [b64(Path(f"{file}.sig").read_bytes()) for file in files] == [r["signature"] for r in made]

    Path(f"{files[1]}.sig").write_bytes(base64.encodebytes(Path(f"{files[1]}.sig").read_bytes()))
    files[3].write_bytes(files[3].read_bytes() + b"!")
    verdicts = gpucrypt("verify", *options, "--detached", *files, status=1).results
    assert [verdict["valid"] for verdict in verdicts] == [True, True, True, False]


def test_the_sample_signs_a_release(keys: Path, tmp_path: Path) -> None:
    (tmp_path / "a file").write_text("contents")
    run_sample("sign-release.sh", tmp_path, keys / "65.pem", keys / "65.pub")
    assert (tmp_path / "a file.sig").stat().st_size == 3309


def test_keys_of_several_kinds_share_a_job(keys: Path, device: str) -> None:
    options = [word for key in (keys / "44.pem", keys / "65.pem", ED25519) for word in ("--key", key)]
    records = [{"text": str(i), "key": name} for i, name in enumerate(["44", "ed25519", "65"] * 3)]
    made = gpucrypt("sign", *options, "--keep", "all", "--device", device, stdin=records).results
    assert [len(base64.b64decode(result["signature"])) for result in made] == [2420, 64, 3309] * 3
    gpucrypt("verify", *options, "--device", device, stdin=made)


def test_records_that_say_too_much_fail(keys: Path) -> None:
    mu, context = {"mu": b64(b"\xfb" * 64)}, {"context": b64(b"app")}
    records = [mu, mu | context, mu | {"text": "a"}, {"digest": b64(b"\xfb" * 32)}, {"text": "a"} | context]
    run = gpucrypt("sign", "--key", keys / "44.pem", stdin=records, status=1)
    assert error_codes(run) == [None, "bad_record", "bad_record", "bad_record", None]


def test_other_schemes_never_drop_a_context() -> None:
    records = [{"text": "a", "context": ""}, {"text": "a", "context": b64(b"app")}]
    assert error_codes(gpucrypt("sign", "--key", ED25519, stdin=records, status=1)) == [None, "bad_record"]
    run = gpucrypt("sign", "--key", SAMPLES / "keys/p256.pem", stdin=[{"mu": b64(b"\xfb" * 64)}], status=1)
    assert error_codes(run) == ["bad_record"]


def test_a_table_gives_contexts_only_when_told(keys: Path) -> None:
    options = [
        "--key",
        keys / "44.pem",
        "--encoding",
        "text",
        "--input-format",
        "csv",
        "--deterministic",
        "--raw",
    ]
    table = "text,context\nhello,app\n"
    assert "--field context=context" in gpucrypt("sign", *options, stdin=table, status=2).stderr
    told = gpucrypt("sign", *options, "--field", "context=context", stdin=table)
    assert (
        told.stdout
        == gpucrypt("sign", *options, "--context", "app", stdin="text,content\nhello,app\n").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sign", "--key-type", "ML-DSA-65", "--hash", "sha512"], "ML-DSA has its own hash"),
        (["sign", "--key-type", "ML-DSA-65", "--scheme", "ecdsa"], "does not go with ML-DSA-65"),
        (["sign", "--key-type", "ML-DSA-65", "--encoding", "hex", "--context", "ab" * 256], "may have 255"),
        (["verify", "--key-type", "ML-KEM-768"], "no signatures"),
        (["sign", "--key", ED25519, "--encoding", "hex", "--context", "ab"], "ML-DSA keys only"),
        (["sign", "--key", SAMPLES / "keys/rsa-2048.pem", "--padding", "pss", "--deterministic"], "PSS"),
    ],
)
def test_wrong_usage(arguments: list[str], message: str) -> None:
    assert message in gpucrypt(*arguments, status=2).stderr
