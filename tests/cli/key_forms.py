"""Keys of shapes and in formats that the openssl command does not write."""

import base64
import hashlib
import math
import random

from conftest import SAMPLES, openssl
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

KEYS = SAMPLES / "keys"


def load_sample(name):
    return serialization.load_pem_private_key((KEYS / f"{name}.pem").read_bytes(), None)


def base64url(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def jwk_integer(value):
    return base64url(value.to_bytes((value.bit_length() + 7) // 8, "big"))


def to_jwk(key):
    if isinstance(key, rsa.RSAPrivateKey):
        numbers = key.private_numbers()
        return rsa_jwk([numbers.p, numbers.q], numbers.public_numbers.e)
    if isinstance(key, ec.EllipticCurvePrivateKey):
        numbers = key.private_numbers()
        curve = "secp256k1" if key.curve.name == "secp256k1" else f"P-{key.curve.key_size}"
        values = {"x": numbers.public_numbers.x, "y": numbers.public_numbers.y, "d": numbers.private_value}
        return {"kty": "EC", "crv": curve} | {name: jwk_integer(value) for name, value in values.items()}
    raw = serialization.Encoding.Raw
    seed = key.private_bytes(raw, serialization.PrivateFormat.Raw, serialization.NoEncryption())
    public = key.public_key().public_bytes(raw, serialization.PublicFormat.Raw)
    curve = "Ed25519" if hasattr(key, "sign") else "X25519"
    return {"kty": "OKP", "crv": curve, "d": base64url(seed), "x": base64url(public)}


def public_half(jwk):
    return {name: value for name, value in jwk.items() if name not in ("d", "p", "q", "oth")}


def rsa_jwk(primes, e):
    d = pow(e, -1, math.lcm(*(p - 1 for p in primes)))
    values = {"n": math.prod(primes), "e": e, "d": d, "p": primes[0], "q": primes[1]}
    others = {"oth": [{"r": jwk_integer(r)} for r in primes[2:]]} if primes[2:] else {}
    return {"kty": "RSA"} | {name: jwk_integer(value) for name, value in values.items()} | others


def seeded_primes(sizes, e):
    """Probable primes of these bit lengths, their top three bits set, that go with the exponent `e`."""
    generator = random.Random(repr(sizes))
    small = math.prod(range(3, 1000, 2))
    primes = []
    while len(primes) < len(sizes):
        bits = sizes[len(primes)]
        p = generator.getrandbits(bits) | 7 << (bits - 3) | 1
        if math.gcd(p, small) == 1 and math.gcd(p - 1, e) == 1 and pow(2, p - 1, p) == 1:
            primes.append(p)
    return primes


def der(tag, contents):
    size = len(contents)
    digits = size.to_bytes((size.bit_length() + 7) // 8, "big")
    return bytes([tag]) + (bytes([size]) if size < 128 else bytes([128 + len(digits)]) + digits) + contents


def der_integers(*values):
    return der(0x30, b"".join(der(2, value.to_bytes(value.bit_length() // 8 + 1, "big")) for value in values))


def der_sequence(*values):
    return der(0x30, b"".join(values))


def der_children(value):
    """The values inside one."""

    def header_and_size(data):
        digits = data[1] & 127 if data[1] > 127 else 0
        return 2 + digits, int.from_bytes(data[2 : 2 + digits], "big") if digits else data[1]

    rest, children = value[header_and_size(value)[0] :], []
    while rest:
        end = sum(header_and_size(rest))
        children.append(rest[:end])
        rest = rest[end:]
    return children


def as_dotnet_writes(jwk):
    """Names with capitals, and every member that the key lacks."""
    lacking = {"Alg": None, "Kid": "", "KeyOps": [], "D": None, "N": None, "P": None, "Oth": None, "X5c": []}
    return lacking | {name.capitalize(): value for name, value in jwk.items()}


def with_dek_info(sample, passphrase):
    """The openssl command does not write this for an empty passphrase."""
    plain = openssl("pkey", "-in", sample, "-traditional", "-outform", "DER")
    iv = bytes(range(16))
    key = hashlib.md5(passphrase + iv[:8]).hexdigest()
    sealed = base64.encodebytes(
        openssl("enc", "-aes-128-cbc", "-K", key, "-iv", iv.hex(), stdin=plain)
    ).decode()
    headers = f"Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,{iv.hex()}\n"
    return f"-----BEGIN EC PRIVATE KEY-----\n{headers}\n{sealed}-----END EC PRIVATE KEY-----\n"


def safes_of(pkcs12):
    [octets] = der_children(der_children(der_children(pkcs12)[1])[1])
    return der_children(der_children(octets)[0])


def pkcs12_without_mac(safes, wrap=lambda data: der(4, data)):
    data = der(6, bytes.fromhex("2a864886f70d010701"))
    return der_sequence(der(2, b"\3"), der_sequence(data, der(0xA0, wrap(der_sequence(*safes)))))
