"""A key file that asks for much work is refused before any of it is done, and messages stay short."""

import base64
import math

import pytest
from conftest import gpucrypt, openssl
from key_checks import P256, assert_reads_as, export_pkcs12, refusal, saver
from key_forms import (
    der,
    der_children,
    der_integers,
    der_sequence,
    jwk_integer,
    load_sample,
    pkcs12_without_mac,
    public_half,
    rsa_jwk,
    seeded_primes,
    to_jwk,
)

save = pytest.fixture(saver)
LIMIT = "limit of 10 million rounds"


def identifier(digits):
    return der(6, bytes.fromhex(digits))


def settings(*counts, salt=8):
    return der_sequence(der(4, bytes(salt)), *der_children(der_integers(*counts)))


def pbes2(derivation, parameters):
    aes = der_sequence(identifier("60864801650304012a"), der(4, bytes(16)))
    return der_sequence(
        identifier("2a864886f70d01050d"), der_sequence(der_sequence(identifier(derivation), parameters), aes)
    )


def pbkdf2(rounds):
    return pbes2("2a864886f70d01050c", settings(rounds))


def scrypt(*counts, **options):
    return pbes2("2b06010401da47040b", settings(*counts, **options))


def sealed_key(scheme):
    return der_sequence(scheme, der(4, bytes(48)))


def sealed_safe(scheme):
    contents = der_sequence(identifier("2a864886f70d010701"), scheme, der(0x80, bytes(48)))
    return der_sequence(identifier("2a864886f70d010706"), der(0xA0, der_sequence(der(2, b"\0"), contents)))


SCHEMES = {
    "pbkdf2": pbkdf2(10_000_001),
    "pbkdf2 beyond 32 bits": pbkdf2(2**32 + 1),
    "scrypt": scrypt(16384, 8, 8000),
    "scrypt with a long salt": scrypt(2, 1, 60000, salt=500_000),
    "pbes1": der_sequence(identifier("2a864886f70d010503"), settings(2**30)),
    "pkcs12": der_sequence(identifier("2a864886f70d010c0103"), settings(2**30)),
}


@pytest.mark.parametrize("name", SCHEMES)
def test_a_costly_passphrase(save, name):
    assert LIMIT in refusal(save(sealed_key(SCHEMES[name])))
    assert LIMIT in refusal(save(pkcs12_without_mac([sealed_safe(SCHEMES[name])])))


def test_costs_add_up(save):
    assert LIMIT in refusal(save(pkcs12_without_mac([sealed_safe(pbkdf2(100_000))] * 5000)))
    *start, mac = der_children(export_pkcs12("-nocerts"))
    for rounds in (10_000_000, 2**40):
        costly = der_sequence(*der_children(mac)[:2], *der_children(der_integers(rounds)))
        assert LIMIT in refusal(save(der_sequence(*start, costly)))
    for label, cause in [("ENCRYPTED PRIVATE KEY", "several private keys"), ("PUBLIC KEY", "damaged")]:
        bodies = (base64.b64encode(sealed_key(pbkdf2(9_000_000 + i))).decode() for i in range(1000))
        blocks = "".join(f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n" for body in bodies)
        assert cause in refusal(save(blocks))


def test_a_strong_passphrase_still_opens(save):
    path = save(openssl("pkcs8", "-topk8", "-iter", 2_000_000, "-in", P256, "-passout", "pass:"))
    assert_reads_as(path, P256, True)


def without_primes(n, order):
    return {"kty": "RSA", "e": "AQAB", "n": jwk_integer(n), "d": jwk_integer(pow(65537, -1, order))}


def test_a_modulus_that_does_not_split_into_a_few_primes(save):
    p, q = 2**2281 - 1, 2**607 - 1
    assert "not distinct" in refusal(save(without_primes(p**7, p**6 * (p - 1))))
    assert "not distinct" in refusal(save(without_primes(q**2 * p, q * (q - 1) * (p - 1))))
    assert "one factor" in refusal(save(without_primes(p, p - 1)))
    assert "damaged" in refusal(save(without_primes(p, (p - 1) // 2) | {"e": "Aw"}))
    primes = seeded_primes((128,) * 9, 65537)
    assert "limit of 8" in refusal(save(without_primes(math.prod(primes), math.prod(p - 1 for p in primes))))
    gpucrypt("key-info", save(rsa_jwk(primes, 65537)))


@pytest.mark.parametrize(
    ("member", "count"),
    [
        ({"kty": "RSA", "e": "AQAB", "n": "_" * 2728, "d": "w" * 2728}, 100),
        ({"kty": "DAJ", "n": "_" * 680, "p": "_" * 636, "q": "_" * 44}, 500),
        ({"kty": "EC", "crv": "P-384", "d": "AQ"}, 20000),
    ],
)
def test_a_set_whose_members_add_up(save, member, count):
    assert "too long to check" in refusal(save({"keys": [member] * count}))


def test_messages_stay_short(save):
    long, jwk = "A" * 100_000, to_jwk(load_sample("p256"))
    other = to_jwk(load_sample("ed25519"))
    for contents in [
        f"-----BEGIN {long}-----\nAAAA\n-----END {long}-----\n",
        jwk | {"kid": long, "key_ops": [long]},
        jwk | {"kid": long, "alg": "RSA" + long},
        {"keys": [jwk | {"kid": long}, other | {"kid": long + "B"}]},
        {"keys": [public_half(jwk), *[{"kty": "oct"}] * 10000]},
    ]:
        for command, record in [("jwt-sign", {"claims": {}}), ("jwt-verify", {"token": "a"})]:
            run = gpucrypt(command, "--key", save(contents), stdin=[record], status=None)
            assert run.status in (1, 2)
            assert len(run.stderr) + len(run.stdout) < 1000
