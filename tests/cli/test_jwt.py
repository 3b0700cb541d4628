"""Tokens, judged by PyJWT."""

import base64
import json

import jwt
import pytest
from conftest import gpucrypt
from key_forms import load_sample, to_jwk
from signing import key

DEFAULTS = {
    "RS256": "rsa-2048",
    "ES256": "p256",
    "ES384": "p384",
    "ES512": "p521",
    "ES256K": "secp256k1",
    "EdDSA": "ed25519",
}
ALGORITHMS = DEFAULTS | dict.fromkeys(["RS384", "RS512", "PS256", "PS384", "PS512"], "rsa-2048")


def mint(*flags, claims=({},)):
    return gpucrypt("jwt-sign", "--raw", *flags, stdin=[{"claims": each} for each in claims]).lines


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_pyjwt_accepts(device, algorithm):
    name = ALGORITHMS[algorithm]
    claims = [{}, {"sub": "ü", "roles": ["a", {"b": None}]}, {"long": "x" * 3000}]
    flags = [] if algorithm in DEFAULTS else ["--alg", algorithm]
    tokens = mint(*key(name), *flags, "--device", device, claims=claims)
    assert [jwt.decode(token, load_sample(name).public_key(), [algorithm]) for token in tokens] == claims
    assert jwt.get_unverified_header(tokens[0]) == {"alg": algorithm, "typ": "JWT"}


def test_claims_keep_their_numbers_and_text():
    written = r'{"n":123456789012345678901234567890,"f":1.10,"e":1E400,"z":-0,"t":"a  \u00e9é\/\"}"}'
    spaced = written.replace(",", " ,\r\n ").replace(":", ": ")
    [token] = gpucrypt("jwt-sign", *key("p256"), "--raw", stdin=f'{{\n"claims": {spaced}\n}}').lines
    assert base64.urlsafe_b64decode(token.split(".")[1] + "==").decode() == written


def test_key_ids(tmp_path):
    assert jwt.get_unverified_header(mint(*key("p256"), "--kid", 'a"b')[0])["kid"] == 'a"b'
    (tmp_path / "k.json").write_text(
        json.dumps(to_jwk(load_sample("rsa-2048")) | {"kid": "one", "alg": "PS384"})
    )
    header = jwt.get_unverified_header(mint("--key", tmp_path / "k.json")[0])
    assert header == {"alg": "PS384", "typ": "JWT", "kid": "one"}

    records = [{"claims": {}, "key": name} for name in ("p256", "one", "k")]
    tokens = gpucrypt("jwt-sign", "--raw", "--key", tmp_path / "k.json", *key("p256"), stdin=records).lines
    assert [jwt.get_unverified_header(token)["kid"] for token in tokens] == ["p256", "one", "one"]


def test_refusals():
    assert "ES384" in gpucrypt("jwt-sign", *key("p256"), "--alg", "ES384", status=2).stderr
    assert "public key" in gpucrypt("jwt-sign", *key("p256.pub"), status=2).stderr
    assert "--alg" in gpucrypt("jwt-sign", *key("p256"), "--alg", "none", status=2).stderr
    results = gpucrypt("jwt-sign", *key("p256"), stdin=[{"claims": [1]}, {"sub": "a"}], status=1).results
    assert [result["error"]["code"] for result in results] == ["bad_record", "missing_field"]
