"""sign on a CPU whose library has a wrong bit in its table of the generator's multiples."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import BINARY, gpucrypt
from curve_oracle import from_openssl, multiply
from signing import key

MESSAGES = [{"text": f"message {number}"} for number in range(400)]


def p256_entry():
    """The x of 33 G, in the Montgomery form of OpenSSL's table."""
    curve = from_openssl("P-256")
    return (multiply(curve, 33, curve.g)[0] * 2**256 % curve.p).to_bytes(32, "little")


def ed25519_entry():
    """The low 51 bits of x + y for 256 B, with which the second row of libsodium's table starts."""
    p = 2**255 - 19
    d = -121665 * pow(121666, -1, p)
    x, y = 0x216936D3CD6E53FEC0A4E231FDD6DC5C692CC7609525A7B2C9562D608F25D51A, 4 * pow(5, -1, p)
    for _ in range(8):
        t = d * x * x * y * y
        x, y = 2 * x * y * pow(1 + t, -1, p) % p, (y * y + x * x) * pow(1 - t, -1, p) % p
    return ((x + y) % p % 2**51).to_bytes(8, "little")


def damaged(library, entry, folder):
    """The environment in which the program loads a copy of the library with one bit of `entry` flipped."""
    linked = re.search(rf"({library}\.so\S*) => (\S+)", subprocess.check_output(["ldd", BINARY], text=True))
    contents = Path(linked[2]).read_bytes() if linked else b""
    if entry not in contents:
        pytest.skip(f"{library} is linked statically, or has another table")
    (folder / linked[1]).write_bytes(contents.replace(entry, bytes([entry[0] ^ 2]) + entry[1:]))
    return os.environ | {"LD_LIBRARY_PATH": str(folder)}


@pytest.mark.parametrize("own_keys", [False, True])
@pytest.mark.parametrize(
    ("curve", "sample", "arith", "library", "entry"),
    [
        ("P-256", "p256", "openssl", "libcrypto", p256_entry),
        ("Ed25519", "ed25519", "libsodium", "libsodium", ed25519_entry),
    ],
)
def test_no_wrong_signature_is_written(tmp_path, own_keys, curve, sample, arith, library, entry):
    environment = damaged(library, entry(), tmp_path)
    records = [message | {"private": "5a" * 32} for message in MESSAGES] if own_keys else MESSAGES
    job = [
        "sign",
        *(["--curve", curve] if own_keys else key(sample)),
        "--encoding",
        "hex",
        "--device",
        "cpu",
        "--arith",
        arith,
    ]
    right = gpucrypt(*job, stdin=records).lines
    assert gpucrypt(*job, "--no-check", stdin=records, env=environment).lines != right

    run = gpucrypt(*job, stdin=records, env=environment, status=None)
    assert "failed its check" in run.stderr
    assert run.lines == (right if run.status == 0 else right[: len(run.lines)])
