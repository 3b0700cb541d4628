"""Which library the CPU takes, and that the choice changes no result."""

import json
import os
import platform
import shutil
import subprocess

import pytest
from conftest import BINARY, SAMPLES, SANITIZED, gpucrypt
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

WITHOUT_CRYPTO_MB = os.environ | {"GPUCRYPT_NO_CRYPTO_MB": "1"}
MESSAGES = [{"text": f"message {number}"} for number in range(19)]


def libraries(**options):
    rows = json.loads(gpucrypt("kernels", "--json", **options).stdout)
    return {row["arith"] for row in rows if row["kernel"] == "library"}


@pytest.fixture(scope="module")
def crypto_mb():
    if "crypto_mb" not in libraries():
        pytest.skip("the build has no crypto_mb, or the processor no AVX-512 IFMA")


@pytest.fixture
def on_cpu(tmp_path):
    """Gives the output, and how many items each library did."""

    def run(*arguments, **options):
        done = gpucrypt(*arguments, "--device", "cpu", "--report", tmp_path / "report.json", **options)
        report = json.loads((tmp_path / "report.json").read_text())
        assert report["recomputed"] == 0
        return done.stdout, {row["arith"]: row["items"] for row in report["kernels"]}

    return run


@pytest.mark.parametrize("name", ["rsa-2048", "p256", "p384", "p521"])
def test_crypto_mb_signs_and_verifies_as_openssl_does(crypto_mb, on_cpu, name):
    key = SAMPLES / f"keys/{name}.pem"
    signed, used = on_cpu("sign", "--key", key, stdin=MESSAGES)
    assert used == {"crypto_mb": 19}
    assert on_cpu("sign", "--key", key, "--arith", "openssl", stdin=MESSAGES) == (signed, {"openssl": 19})

    records = [
        message | json.loads(line) for message, line in zip(MESSAGES, signed.splitlines(), strict=True)
    ]
    records[5]["text"] = "another"
    verdicts, used = on_cpu("verify", "--key", key, stdin=records, status=1)
    assert used == {{"rsa-2048": "crypto_mb", "p384": "words"}.get(name, "openssl"): 19}
    assert [json.loads(line)["valid"] for line in verdicts.splitlines()] == [i != 5 for i in range(19)]


@pytest.mark.parametrize("bits", [1024, 2048, 2560])
def test_crypto_mb_does_paillier_as_openssl_does(crypto_mb, on_cpu, tmp_path, bits):
    key = tmp_path / "key.json"
    gpucrypt("keygen", "paillier", "--bits", bits, "-o", key)
    values = [str(value) for value in range(-5, 6)]
    records = [{"value": value, "nonce": 3**400 + i} for i, value in enumerate(values)]
    encrypt = ["paillier", "encrypt", "--key", key]
    given, used = on_cpu(*encrypt, "--field", "nonce=nonce", stdin=records)
    assert used == {"crypto_mb" if bits <= 2048 else "openssl": 11}
    assert given == on_cpu(*encrypt, "--field", "nonce=nonce", "--arith", "openssl", stdin=records)[0]

    fresh, used = on_cpu(*encrypt, stdin="\n".join(values))
    assert used == {"crypto_mb": 11}
    for arith in ["crypto_mb", "openssl"]:
        opened, _ = on_cpu(
            "paillier", "decrypt", "--key", key, "--raw", "--decimal", "--arith", arith, stdin=given + fresh
        )
        assert opened.decode().split() == 2 * values


def test_two_items_go_one_by_one_unless_crypto_mb_is_named(crypto_mb, on_cpu):
    job = ["sign", "--key", SAMPLES / "keys/rsa-2048.pem"]
    signed, used = on_cpu(*job, stdin=MESSAGES[:2])
    assert used == {"openssl": 2}
    assert on_cpu(*job, "--arith", "crypto_mb", stdin=MESSAGES[:2]) == (signed, {"crypto_mb": 2})


def test_the_report_credits_openssl_with_what_a_library_declines(on_cpu):
    job = ["ecmul", "--curve", "secp256k1"]
    points, used = on_cpu(*job, stdin="5\n0\n7\n")
    assert used == {"libsecp256k1": 2, "openssl": 1}
    assert json.loads(points.splitlines()[1]) == {"infinity": True}
    assert on_cpu(*job, "--arith", "gmp", stdin="5\n0\n7\n") == (points, {"gmp": 3})


def test_crypto_mb_can_be_turned_off(on_cpu):
    assert libraries(env=WITHOUT_CRYPTO_MB) == {"gmp", "libsecp256k1", "libsodium", "openssl"}
    job = ["sign", "--key", SAMPLES / "keys/ed25519.pem"]
    signed, used = on_cpu(*job, stdin=MESSAGES, env=WITHOUT_CRYPTO_MB)
    assert (signed, used) == (on_cpu(*job, "--arith", "openssl", stdin=MESSAGES)[0], {"libsodium": 19})
    refusal = gpucrypt(*job, "--arith", "crypto_mb", stdin=MESSAGES, env=WITHOUT_CRYPTO_MB, status=2)
    assert "--kernel library --arith libsodium" in refusal.stderr


def test_one_x25519_key_goes_to_openssl_and_many_to_libsodium(on_cpu):
    peers = [{"peer": bytes([n] * 32).hex()} for n in range(1, 20)]
    job = ["ecdh", "--encoding", "hex", "--key", SAMPLES / "keys/x25519.pem"]
    secrets, used = on_cpu(*job, stdin=peers)
    assert used == {"openssl": 19}
    assert on_cpu(*job, "--arith", "libsodium", stdin=peers) == (secrets, {"libsodium": 19})
    own_keys = [{**peer, "private": peer["peer"]} for peer in peers]
    _, used = on_cpu(*job[:3], "--curve", "X25519", stdin=own_keys)
    assert used == {"libsodium": 19}


def test_the_program_runs_on_a_processor_without_avx(tmp_path):
    if platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
        pytest.skip("needs qemu-x86_64 and a build for it")
    if SANITIZED:
        pytest.skip("QEMU cannot hold a sanitizer's address space")
    (tmp_path / "in").write_text("".join(json.dumps(message) + "\n" for message in MESSAGES))
    job = ["sign", "--key", SAMPLES / "keys/p256.pem", "--device", "cpu", tmp_path / "in"]
    emulated = subprocess.run(
        ["qemu-x86_64", "-cpu", "Nehalem", BINARY, *job], capture_output=True, check=True
    )
    assert emulated.stdout == gpucrypt(*job).stdout


@pytest.mark.parametrize(
    ("words", "command"),
    [("libsecp256k1 generator", "ecmul --curve secp256k1"), ("x25519 libsodium", "ecdh")],
)
def test_bench_holds_a_library_against_openssl(words, command):
    [row] = json.loads(gpucrypt("bench", words, "--device", "cpu", "--json").stdout)["rows"]
    assert (row["end_to_end_command"], row["library"], row["wrong"]) == (command, "openssl", 0)


def test_bench_holds_a_kernel_against_the_best_library():
    [row] = json.loads(gpucrypt("bench", "ecmul secp256k1 comb", "--device", "cpu", "--json").stdout)["rows"]
    assert row["library"] == "libsecp256k1"


def test_x25519_is_right_for_a_peer_that_crypto_mb_gets_wrong(on_cpu):
    """Its ladder fails for this peer under every key whose bit 253 is 0."""
    peer = bytes.fromhex("481cad9bccf731c62b1fd0a7872bb2da604b0e8cc073dc2defe08ff106e86554")
    keys = [bytes([n] * 31 + [n % 2 << 5]) for n in range(16)]
    records = [{"private": key.hex(), "peer": peer.hex()} for key in keys]
    secrets, used = on_cpu("ecdh", "--curve", "X25519", "--encoding", "hex", "--raw", stdin=records)
    public = X25519PublicKey.from_public_bytes(peer)
    assert secrets.decode().split() == [
        X25519PrivateKey.from_private_bytes(key).exchange(public).hex() for key in keys
    ]
    assert "crypto_mb" not in used


def test_a_secret_exponent_that_a_library_declines_stays_in_constant_time(on_cpu):
    modulus, exponent = 2**1024 - 2**624 + 2**52 - 1, 2**40 + 3
    records = [{"base": base, "exponent": exponent} for base in range(2, 20)]
    powers, used = on_cpu("modexp", "--modulus", hex(modulus), "--raw", stdin=records)
    assert [int(power, 16) for power in powers.split()] == [
        pow(base, exponent, modulus) for base in range(2, 20)
    ]
    assert used == {"openssl": 18}
