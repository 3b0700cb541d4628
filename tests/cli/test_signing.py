"""What sign and verify do with files, lists and wrong options, whatever the algorithm; and the samples."""

import base64
import hashlib
import subprocess

import jwt
import pytest
from conftest import BINARY, SANITIZED, error_codes, gpucrypt, openssl
from key_forms import KEYS
from signing import READ_FILES, key, run_sample

NAMES = ["plain", "with space", "back\\slash", "new\nline", "*star", "naïve"]


@pytest.fixture
def release(tmp_path):
    for name in NAMES:
        (tmp_path / name).write_bytes(name.encode() * 30000)
    return tmp_path


def test_all_subjects_give_one_signature(device, tmp_path):
    data = "grüße".encode()
    (tmp_path / "file").write_bytes(data)
    records = [
        {"message": base64.b64encode(data).decode()},
        {"text": data.decode()},
        {"file": str(tmp_path / "file")},
        {"digest": base64.b64encode(hashlib.sha256(data).digest()).decode()},
    ]
    lines = gpucrypt("sign", *key("rsa-2048"), *READ_FILES, "--raw", "--device", device, stdin=records).lines
    assert (
        lines == [base64.b64encode(openssl("dgst", "-sign", KEYS / "rsa-2048.pem", stdin=data)).decode()] * 4
    )


@pytest.mark.parametrize("command", ["sign", "verify"])
def test_a_record_names_a_local_file_only_with_consent(command):
    run = gpucrypt(command, *key("p256"), stdin=[{"file": __file__, "signature": "AAAA"}], status=None)
    assert run.status in (1, 2) and "--field file=file" in run.stderr + run.stdout.decode()


def test_bad_records_fail_alone(tmp_path):
    records = [
        {"file": str(tmp_path / "absent")},
        {"file": str(tmp_path)},
        {"file": f"{__file__}\0"},
        {"digest": "AAAA"},
        {"text": "a", "file": __file__},
        {"id": 1},
        {"text": "fine"},
    ]
    *failed, last = gpucrypt("sign", *key("p256"), *READ_FILES, stdin=records, status=1).results
    codes = ["file_error"] * 2 + ["bad_record", "bad_length", "bad_record", "missing_field"]
    assert [(r["error"]["line"], r["error"]["code"]) for r in failed] == list(enumerate(codes, 1))
    assert "absent" in failed[0]["error"]["message"]
    assert "signature" in last


@pytest.mark.parametrize("tool", ["sha256sum", "sha256sum --binary", "sha512sum --tag", "sha1sum"])
@pytest.mark.parametrize("name", ["rsa-2048", "p384"])
def test_checksum_lists_with_detached_signatures(release, tool, name):
    listing = subprocess.check_output([*tool.split(), "--", *NAMES], cwd=release)
    flags = ["--input-format", "checksums", "--detached"]
    results = gpucrypt("sign", *key(name), *flags, stdin=listing, cwd=release).results
    assert [result["file"] for result in results] == NAMES
    for file in NAMES:
        check = ["-verify", KEYS / f"{name}.pub.pem", "-signature", release / f"{file}.sig", release / file]
        openssl("dgst", "-" + tool.partition("sum")[0], *check)
    gpucrypt("verify", *key(f"{name}.pub"), *flags, stdin=listing, cwd=release)


@pytest.mark.parametrize("hash_option", [[], ["--hash", "sha256"]])
def test_a_listed_file_that_has_changed_or_gone_is_not_valid(release, hash_option):
    listing = subprocess.check_output(["sha256sum", "--", *NAMES[:3]], cwd=release)
    job = [*key("p256"), "--input-format", "checksums", "--detached", *hash_option]
    gpucrypt("sign", *job, stdin=listing, cwd=release)
    (release / NAMES[0]).write_bytes(b"other bytes")
    (release / NAMES[1]).unlink()
    run = gpucrypt("verify", *job, stdin=listing, cwd=release, status=1)
    assert error_codes(run) == ["file_error", "file_error", None]
    assert [result.get("valid") for result in run.results] == [None, None, True]


@pytest.mark.parametrize("name", ["blake2b", "blake2s", "sha3_224", "sha3_256", "sha3_384", "sha3_512"])
def test_a_list_of_another_hash_is_not_taken_for_sha2(tmp_path, name):
    (tmp_path / "here").write_bytes(b"bytes")
    listing = "".join(f"{hashlib.new(name, b'bytes').hexdigest()}  {file}\n" for file in ("here", "absent"))
    job = [*key("p256"), "--input-format", "checksums", "--detached"]
    run = gpucrypt("sign", *job, stdin=listing, cwd=tmp_path, status=1)
    assert error_codes(run) == ["file_error"] * 2 and "another hash" in run.results[0]["error"]["message"]
    assert "--hash" in run.results[1]["error"]["message"]
    assert list(tmp_path.glob("*.sig")) == []


def test_a_list_whose_hash_is_named_is_signed_without_its_files():
    listing = f"{hashlib.sha384(b'bytes').hexdigest()}  absent\n"
    job = ["sign", *key("p256"), "--hash", "sha384", "--raw"]
    assert (
        gpucrypt(*job, "--input-format", "checksums", stdin=listing).lines
        == gpucrypt(*job, stdin=[{"text": "bytes"}]).lines
    )


def test_a_named_hash_binds_the_list():
    flags = [*key("p256"), "--input-format", "checksums", "--hash", "sha256"]
    [result] = gpucrypt("sign", *flags, stdin=f"{'0' * 40}  file\n", status=1).results
    assert "the list has sha1" in result["error"]["message"]


def test_a_signature_that_the_job_may_replace_is_not_signed(tmp_path):
    names = ["a", "a.sig", "lone.sig"]
    for name in names:
        (tmp_path / name).write_bytes(b"old")
    job = ["sign", *key("p256"), "--input-format", "files", "--detached"]
    run = gpucrypt(*job, stdin="\n".join(names), cwd=tmp_path, status=1)
    assert error_codes(run) == [None, "file_error", None]
    assert not (tmp_path / "a.sig.sig").exists()


def test_detached_signatures_from_openssl(device, release):
    for file in NAMES[:-1]:
        openssl("dgst", "-sign", KEYS / "p256.pem", "-out", release / f"{file}.sig", release / file)
    (release / "plain").write_bytes(b"changed")
    flags = ["--input-format", "files", "-0", "--detached", "--device", device]
    results = gpucrypt(
        "verify", *key("p256.pub"), *flags, stdin="\0".join(NAMES), cwd=release, status=1
    ).results
    assert [result.get("valid") for result in results] == [False, True, True, True, True, None]
    assert "naïve.sig" in results[-1]["error"]["message"]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer takes that much by itself")
@pytest.mark.parametrize("name", ["p256", "ed25519"])
def test_a_large_file_takes_little_memory(tmp_path, name):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(200 << 20)
    (tmp_path / "list").write_text(f"{tmp_path}/sparse\n")
    command = [BINARY, "sign", *key(name), "--input-format", "files", "--device", "cpu", tmp_path / "list"]
    peak = subprocess.run(["time", "--format=%M", *command], capture_output=True, check=True).stderr
    assert int(peak) < 100 << 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (key("rsa-2048"), "the 256 bytes of RSA-2048"),
        (key("ed25519"), "the 64 bytes of Ed25519"),
        ([*key("secp256k1"), "--scheme", "bip340"], "the 64 bytes of BIP-340"),
        (key("p256"), "give --signature-format raw"),
        ([*key("p384"), "--signature-format", "raw"], "the 96 bytes of r and s"),
        ([*key("secp256k1"), "--signature-format", "recoverable"], "the 65 bytes of r, s and v"),
    ],
)
def test_verify_says_what_is_wrong_with_the_form_of_a_signature(options, cause):
    job = [*options, "--encoding", "hex"]
    [good] = gpucrypt("sign", *job, "--keep", "text", stdin=[{"text": "a"}]).results
    short = good | {"signature": good["signature"][:-2]}
    run = gpucrypt("verify", *job, stdin=[good, short, short], status=1)
    assert [result["valid"] for result in run.results] == [True, False, False]
    assert run.stderr.count(f"of {len(short['signature']) // 2} bytes") == 1 and cause in run.stderr
    assert cause not in gpucrypt("verify", *job, stdin=[good, good | {"text": "b"}], status=1).stderr


def test_verify_fails_closed():
    assert "no records" in gpucrypt("verify", *key("p256.pub"), status=1).stderr
    record = {"text": "a", "signature": "AAAA", "public_key": "AAAA"}
    [result] = gpucrypt("verify", *key("p256.pub"), stdin=[record], status=1).results
    assert "--curve" in result["error"]["message"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sign"], "--key"),
        (["sign", *key("rsa-2048.pub")], "this is a public key"),
        (["sign", *key("ed25519.pub")], "this is a public key"),
        (["sign", *key("x25519")], "X25519"),
        (["sign", *key("p256"), "--padding", "pss"], "RSA key"),
        (["sign", *key("rsa-2048"), "--salt-length", "8"], "--padding pss"),
        (["sign", *key("rsa-2048"), "--padding", "pss", "--salt-length", "auto"], "for verify"),
        (["sign", *key("rsa-2048"), "--padding", "pss", "--salt-length", "hash"], "digest, max"),
        (["verify"], "either --key"),
        (["verify", *key("p256"), "--curve", "P-256"], "either --key"),
        (["verify", "--curve", "X25519"], "no signatures"),
        (["verify", *key("ed25519"), "--low-s"], "ECDSA"),
    ],
)
def test_wrong_usage(arguments, message):
    assert message in gpucrypt(*arguments, status=2).stderr


def test_sample_signs_a_release(release):
    assert run_sample("sign-release.sh", release).stdout.count(b'"valid":true') == len(NAMES)
    for file in (release / name for name in NAMES):
        openssl("dgst", "-sha256", "-verify", KEYS / "p256.pub.pem", "-signature", f"{file}.sig", file)


def test_sample_mints_tokens():
    tokens = run_sample("mint-tokens.sh", stdin=b"one\ntwo\n").stdout.split()
    public = openssl("pkey", "-in", KEYS / "ed25519.pem", "-pubout")
    assert [jwt.decode(token, public, ["EdDSA"])["sub"] for token in tokens] == ["one", "two"]
