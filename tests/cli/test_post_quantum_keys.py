"""The forms of post-quantum key files. tests/python exchanges them with `cryptography`."""

import base64
import hashlib
import json
import stat
from typing import NamedTuple

import pytest
from conftest import ROOT, gpucrypt, openssl
from key_checks import P256, certificate, describe, refusal, saver
from key_forms import base64url, der, der_children, der_sequence

SEEDS = ROOT / "tests/fuzz/seeds/key_file"


class Kind(NamedTuple):
    identifier: str
    seed_bytes: int
    public_bytes: int


KINDS = {
    "ML-KEM-512": Kind("608648016503040401", 64, 800),
    "ML-KEM-768": Kind("608648016503040402", 64, 1184),
    "ML-KEM-1024": Kind("608648016503040403", 64, 1568),
    "MLKEM768-X25519": Kind("2b0601040183e62d81c87a", 32, 1216),
    "ML-DSA-44": Kind("608648016503040311", 32, 1312),
    "ML-DSA-65": Kind("608648016503040312", 32, 1952),
    "ML-DSA-87": Kind("608648016503040313", 32, 2592),
}


@pytest.fixture
def save(tmp_path):
    return saver(tmp_path)


def algorithm(name):
    return der_sequence(der(6, bytes.fromhex(KINDS[name].identifier)))


def pkcs8(name, private, public=None):
    stated = b"" if public is None else der(0x81, b"\0" + public)
    return der_sequence(der(2, b"\0" if public is None else b"\1"), algorithm(name), der(4, private), stated)


def key_info(name, public):
    return der_sequence(algorithm(name), der(3, b"\0" + public))


def seed_of(name):
    return bytes(range(KINDS[name].seed_bytes))


def public_of(name):
    run = gpucrypt("public-key", "--key-type", name, "--input-format", "binary", stdin=seed_of(name))
    assert len(run.stdout) == KINDS[name].public_bytes
    return run.stdout


def contents_of(value):
    return value[2 + (value[1] - 128 if value[1] > 128 else 0) :]


def changed(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place:][1:]


@pytest.mark.parametrize("name", KINDS)
def test_a_new_key_is_a_private_file_with_a_seed(tmp_path, name):
    path = tmp_path / "key.pem"
    gpucrypt("keygen", name.lower().replace("-", "_"), "-o", path, umask=0)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    written = base64.b64decode("".join(path.read_text().splitlines()[1:-1]))
    seed = written[-KINDS[name].seed_bytes :]
    assert written == pkcs8(name, seed if "X25519" in name else der(0x80, seed))
    assert gpucrypt("keygen", name, "-o", "-").stdout != path.read_bytes()
    [key] = describe(path)
    assert (key["type"], key["private"], key["has_seed"]) == (name, True, True)


@pytest.mark.parametrize("name", KINDS)
def test_all_forms_of_one_key_have_its_fingerprint(save, name):
    seed, public = seed_of(name), public_of(name)
    jwk = {"kty": "AKP", "alg": name, "pub": base64url(public)}
    signed, *rest = der_children(openssl("x509", "-outform", "DER", stdin=certificate(P256)))
    parts = der_children(signed)
    certified = der_sequence(der_sequence(*parts[:6], key_info(name, public), *parts[7:]), *rest)
    private = [pkcs8(name, der(0x80, seed)), pkcs8(name, seed, public), jwk | {"priv": base64url(seed)}]
    paths = [
        save(form, f"key{i}") for i, form in enumerate([*private, key_info(name, public), certified, jwk])
    ]

    keys = describe(paths[0].parent)
    assert [key["private"] for key in keys] == [True] * 3 + [False] * 3
    assert {(key["public_key"], key["fingerprint"]) for key in keys} == {
        (public.hex(), hashlib.sha256(key_info(name, public)).hexdigest())
    }
    members = json.dumps(jwk, sort_keys=True, separators=(",", ":"))
    assert keys[0]["thumbprint"] == base64url(hashlib.sha256(members.encode()).digest())
    assert json.loads(gpucrypt("key-info", paths[0], "--public", "jwks").stdout) == {
        "keys": [jwk | {"kid": "key0"}]
    }


@pytest.mark.parametrize("name", ["ML-KEM-512", "ML-DSA-44"])
def test_an_expanded_key_is_checked_with_or_without_its_seed(save, name):
    both = (SEEDS / f"sample-{name.lower()}-both.der").read_bytes()
    seed, expanded = (contents_of(part) for part in der_children(contents_of(der_children(both)[2])))
    [whole], [alone] = describe(save(both)), describe(save(pkcs8(name, der(4, expanded))))
    assert (whole["has_seed"], alone["has_seed"], alone["private"]) == (True, False, True)
    assert whole["public_key"] == alone["public_key"] == public_of(name).hex()
    for older in (seed, der(4, seed), expanded, der(4, expanded + public_of(name))):
        assert describe(save(pkcs8(name, older)))[0]["fingerprint"] == whole["fingerprint"]
    assert "does not belong" in refusal(save(pkcs8(name, der(4, expanded + changed(public_of(name), 0)))))

    # In its secret part, in its public part, and in the hash of its public key.
    for place in (200, -100, -40) if name == "ML-KEM-512" else (200, 0, -1, 70):
        assert "disagree" in refusal(save(pkcs8(name, der(4, changed(expanded, place)))))
    for parts in (
        [changed(seed, -1), expanded],
        [seed, changed(expanded, -1)],
        [seed, changed(expanded, 40)],
    ):
        both = der_sequence(*(der(4, part) for part in parts))
        assert "does not come from its seed" in refusal(save(pkcs8(name, both)))


@pytest.mark.parametrize("name", ["ML-KEM-768", "MLKEM768-X25519", "ML-DSA-65"])
def test_a_damaged_key_is_refused_with_its_cause(save, name):
    seed, public = seed_of(name), public_of(name)
    jwk = {"kty": "AKP", "alg": name, "pub": base64url(changed(public, 0)), "priv": base64url(seed)}
    cases = [
        (pkcs8(name, der(0x80, seed[1:])), "its seed has"),
        (pkcs8(name, der(4, seed + b"ab")), "its expanded key has"),
        (pkcs8(name, der(0x80, seed) + b"\0"), "neither a seed"),
        (pkcs8(name, der_sequence(der(4, seed), der(4, b""))), "neither a seed"),
        (pkcs8(name, b""), "neither a seed"),
        (pkcs8(name, der(0x80, seed), changed(public, 0)), "does not belong"),
        (key_info(name, public[:-1]), "its public key has"),
        (jwk, "does not belong"),
        ({"keys": [jwk, {"kty": "AKP", "alg": name, "pub": base64url(public)}]}, "key 1 of the set"),
    ]
    if "KEM" in name:
        cases.append((key_info(name, b"\x01\x0d" + public[2:]), "not below 3329"))
    for contents, cause in cases:
        assert cause in refusal(save(contents))


@pytest.mark.parametrize(
    ("name", "command"),
    [("ML-KEM-768", "sign"), ("X-Wing", "ecdh"), ("ML-DSA-44", "rsa-encrypt"), ("X-Wing", "jwt-sign")],
)
def test_a_key_of_another_kind_is_named(save, name, command):
    path = save(gpucrypt("keygen", name, "-o", "-").stdout)
    assert describe(path)[0]["type"] in gpucrypt(command, "--key", path, status=2).stderr
