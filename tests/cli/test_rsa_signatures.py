"""RSA signatures, both ways with the openssl command."""

import base64
import hashlib
import json

import pytest
from conftest import gpucrypt, openssl
from key_forms import KEYS, der_integers, load_sample, rsa_jwk, seeded_primes, to_jwk
from signing import key, signed

RSA = KEYS / "rsa-2048.pem"


def sign(device, *flags):
    run = gpucrypt("sign", *flags, "--device", device, "--raw", stdin=[{"text": "hello"}])
    return base64.b64decode(run.stdout)


def verdicts(device, signatures, *flags):
    records = [signed(b"hello", signature) for signature in signatures]
    run = gpucrypt("verify", *flags, "--device", device, "--encoding", "hex", stdin=records, status=None)
    return [result["valid"] for result in run.results]


@pytest.mark.parametrize("name", ["sha1", "sha224", "sha256", "sha384", "sha512"])
def test_pkcs1_equals_openssl(device, name):
    expected = openssl("dgst", f"-{name}", "-sign", RSA, stdin=b"hello")
    assert sign(device, "--key", RSA, "--hash", name) == expected
    signatures = [expected, b"\0" + expected, expected[1:], b"\xff" * 256, bytes(256)]
    assert verdicts(device, signatures, *key("rsa-2048.pub"), "--hash", name) == [True] + [False] * 4


@pytest.mark.parametrize("sizes", [(512, 512), (512, 513), (512, 514)])
@pytest.mark.parametrize("salt", ["0", "7", "digest", "max"])
def test_pss_both_ways(device, tmp_path, sizes, salt):
    p, q = seeded_primes(sizes, 3)
    d = pow(3, -1, (p - 1) * (q - 1))
    path = tmp_path / "key.der"
    path.write_bytes(der_integers(0, p * q, 3, d, p, q, d % (p - 1), d % (q - 1), pow(q, -1, p)))
    flags = ["--key", path, "--padding", "pss"]
    theirs = f"-sha256 -keyform DER -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:{salt}".split()

    (tmp_path / "sig").write_bytes(sign(device, *flags, "--salt-length", salt))
    openssl("dgst", *theirs, "-prverify", path, "-signature", tmp_path / "sig", stdin=b"hello")
    signatures = [openssl("dgst", *theirs, "-sign", path, stdin=text) for text in (b"hello", b"jello")]
    assert verdicts(device, signatures, *flags) == [True, False]
    assert verdicts(device, signatures, *flags, "--salt-length", salt) == [True, False]
    assert verdicts(device, signatures, *flags, "--salt-length", "8") == [False, False]


def signature_of_block(block):
    numbers = load_sample("rsa-2048").private_numbers()
    return pow(int.from_bytes(block, "big"), numbers.d, numbers.public_numbers.n).to_bytes(256, "big")


def test_pkcs1_padding_with_anything_out_of_place(device):
    digest = hashlib.sha256(b"hello").digest()
    info = bytes.fromhex("3031300d060960864801650304020105000420") + digest
    without_null = bytes.fromhex("302f300b06096086480165030402010420") + digest

    def block(tail, head=b"\0\1"):
        return head + b"\xff" * (256 - len(head) - len(tail)) + tail

    blocks = [
        block(b"\0" + info),
        block(b"\0" + info, b"\0\2"),
        block(b"\0" + info, b"\1\1"),
        block(b"\0" + info, b"\0\1\xff\xfe"),
        block(b"\0\0" + info),
        block(info),
        block(b"\0" + info + b"\0"),
        block(b"\0" + without_null),
        block(b"\0" + digest),
    ]
    assert verdicts(device, map(signature_of_block, blocks), "--key", RSA) == [True] + [False] * 8


def test_pss_with_any_byte_changed(device):
    flags = ["--key", RSA, "--padding", "pss"]
    first, second = sign(device, *flags), sign(device, *flags)
    assert first != second
    block = pow(int.from_bytes(first, "big"), 65537, load_sample("rsa-2048").public_key().public_numbers().n)
    changed = [
        signature_of_block((block ^ 1 << 8 * i).to_bytes(256, "big")) for i in (0, 1, 32, 33, 64, 65, 66, 254)
    ]
    assert verdicts(device, [first, *changed], *flags) == [True] + [False] * len(changed)


def test_a_salt_that_cannot_fit(tmp_path):
    (tmp_path / "key").write_text(json.dumps(rsa_jwk(seeded_primes((512, 512), 3), 3)))
    run = gpucrypt("sign", "--key", tmp_path / "key", "--padding", "pss", "--hash", "sha512", status=2)
    assert "at most 62" in run.stderr


def test_a_key_for_pss_only(tmp_path):
    path = tmp_path / "key.pem"
    path.write_bytes(openssl("genpkey", "-algorithm", "RSA-PSS", "-pkeyopt", "rsa_keygen_bits:1024"))
    (tmp_path / "sig").write_bytes(sign("cpu", "--key", path))
    openssl("dgst", "-sha256", "-prverify", path, "-signature", tmp_path / "sig", stdin=b"hello")
    assert "PSS only" in gpucrypt("sign", "--key", path, "--padding", "pkcs1", status=2).stderr
    for command in ("rsa-encrypt", "rsa-decrypt"):
        assert "PSS only" in gpucrypt(command, "--key", path, status=2).stderr


def save_jwks(folder, **algorithms):
    """A JWK set with a sample key for each kid."""
    samples = {"R": "rsa-2048", "P": "rsa-2048", "E": "p384"}
    keys = [
        to_jwk(load_sample(samples[alg[0]])) | {"kid": kid, "alg": alg} for kid, alg in algorithms.items()
    ]
    (folder / "jwks.json").write_text(json.dumps({"keys": keys}))
    return ["--key", folder / "jwks.json"]


def test_each_jwk_has_the_hash_and_padding_of_its_alg(device, tmp_path):
    flags = [*save_jwks(tmp_path, a="RS512", b="PS256", c="ES384"), "--encoding", "hex", "--device", device]
    pss = ["-sigopt", "rsa_padding_mode:pss", "-sigopt", "rsa_pss_saltlen:digest"]
    ways = {"a": (RSA, ["-sha512"]), "b": (RSA, ["-sha256", *pss]), "c": (KEYS / "p384.pem", ["-sha384"])}
    ours = gpucrypt("sign", *flags, "--raw", stdin=[{"text": "hello", "key": kid} for kid in ways]).lines
    records = []
    for (kid, (path, options)), signature in zip(ways.items(), ours, strict=True):
        (tmp_path / "sig").write_bytes(bytes.fromhex(signature))
        openssl("dgst", *options, "-prverify", path, "-signature", tmp_path / "sig", stdin=b"hello")
        for theirs in (options, ["-sha256"]):
            records.append(signed(b"hello", openssl("dgst", *theirs, "-sign", path, stdin=b"hello"), key=kid))
    results = gpucrypt("verify", *flags, stdin=records, status=1).results
    assert [result["valid"] for result in results] == [True, False] * 3


@pytest.mark.parametrize("command", ["sign", "verify"])
@pytest.mark.parametrize(
    ("alg", "options", "message"),
    [
        ("PS256", ["--padding", "pkcs1"], "leave out --padding"),
        ("RS256", ["--padding", "pss"], "leave out --padding"),
        ("RS384", ["--hash", "sha256"], "whose hash is sha384"),
        ("ES256", [], "no known signature algorithm"),
    ],
)
def test_what_contradicts_an_alg_is_refused(tmp_path, command, alg, options, message):
    assert message in gpucrypt(command, *save_jwks(tmp_path, a=alg), *options, status=2).stderr


def test_an_alg_binds_a_checksum_list(tmp_path):
    flags = [*save_jwks(tmp_path, a="RS256"), "--input-format", "checksums"]
    listing = f"{hashlib.sha512(RSA.read_bytes()).hexdigest()}  {RSA}\n"
    [result] = gpucrypt("sign", *flags, stdin=listing, status=1).results
    assert "alg says sha256" in result["error"]["message"]
