"""jwt-sign, judged by PyJWT."""

import base64
import json

import jwt
import pytest
from conftest import gpucrypt
from key_forms import load_sample, to_jwk
from signing import JWT_ALGORITHMS, JWT_DEFAULTS, key


def mint(*flags, claims=({},)):
    return gpucrypt("jwt-sign", "--raw", *flags, stdin=[{"claims": each} for each in claims]).lines


@pytest.mark.parametrize("algorithm", JWT_ALGORITHMS)
def test_pyjwt_accepts(device, algorithm):
    name = JWT_ALGORITHMS[algorithm]
    claims = [{}, {"sub": "ü", "roles": ["a", {"b": None}]}, {"long": "x" * 3000}]
    flags = [] if algorithm in JWT_DEFAULTS else ["--alg", algorithm]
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


def test_a_key_that_a_set_lists_twice_signs_as_one(tmp_path):
    listings = [{"alg": "RSA-OAEP"}, {"alg": "RS256"}, {"alg": "PS256"}, {"use": "enc"}]
    members = [to_jwk(load_sample("rsa-2048")) | {"kid": "a"} | each for each in listings]
    (tmp_path / "set.json").write_text(json.dumps({"keys": members}))
    records = [{"claims": {}}, {"claims": {}, "key": "a"}, {"claims": {}, "key": "set"}]
    run = gpucrypt("jwt-sign", "--key", tmp_path / "set.json", "--raw", stdin=records)
    assert list(map(header_of, run.lines)) == ['{"alg":"PS256","typ":"JWT","kid":"a"}'] * 3
    assert run.stderr == ""


def header_of(token):
    return base64.urlsafe_b64decode(token.split(".")[0] + "==").decode()


def test_headers_of_the_job_and_of_records():
    own = [{"x": [1, 2]}, {"x": [1, 2]}, {"typ": None, "kid": "mine", "alg": "ES256"}]
    records = [{"claims": {}}, *({"claims": {}, "header": header} for header in own)]
    flags = ["--kid", "k", "--header", '{"typ": "at+jwt", "x": 1.10}', "--raw"]
    tokens = gpucrypt("jwt-sign", *key("p256"), *flags, stdin=records).lines
    assert list(map(header_of, tokens)) == [
        '{"alg":"ES256","typ":"at+jwt","kid":"k","x":1.10}',
        *['{"alg":"ES256","typ":"at+jwt","kid":"k","x":[1,2]}'] * 2,
        '{"alg":"ES256","kid":"mine","x":1.10}',
    ]
    assert [jwt.decode(token, load_sample("p256").public_key(), ["ES256"]) for token in tokens] == [{}] * 4


def test_one_header_with_several_keys_and_in_a_job_file():
    items = [{"claims": {}, "header": {"b": 2}, "key": name} for name in ("p256", "ed25519")]
    options = {"key": [str(key(item["key"])[1]) for item in items], "header": {"a": 1}, "raw": True}
    job = json.dumps({"version": 1, "command": "jwt-sign", "options": options, "items": items})
    assert list(map(header_of, gpucrypt("run", "-", stdin=job).lines)) == [
        '{"alg":"ES256","typ":"JWT","kid":"p256","a":1,"b":2}',
        '{"alg":"EdDSA","typ":"JWT","kid":"ed25519","a":1,"b":2}',
    ]


def test_a_header_cannot_make_a_token_lie():
    headers = [
        '{"alg":"none"}',
        r'{"\u0061lg":"ES384"}',
        '{"alg":null}',
        '{"a":1,"a":2}',
        '{"kid":1}',
        '{"b64":false}',
        "[]",
    ]
    records = "".join(f'{{"claims":{{}},"header":{header}}}\n' for header in headers)
    results = gpucrypt("jwt-sign", *key("p256"), stdin=records, status=1).results
    assert [result["error"]["code"] for result in results] == ["bad_record"] * len(headers)
    for header in [*headers, "{a:1}", ""]:
        assert "--header: " in gpucrypt("jwt-sign", *key("p256"), "--header", header, status=2).stderr


def test_refusals():
    assert "ES384" in gpucrypt("jwt-sign", *key("p256"), "--alg", "ES384", status=2).stderr
    assert "public key" in gpucrypt("jwt-sign", *key("p256.pub"), status=2).stderr
    assert "--alg" in gpucrypt("jwt-sign", *key("p256"), "--alg", "none", status=2).stderr
    results = gpucrypt("jwt-sign", *key("p256"), stdin=[{"claims": [1]}, {"sub": "a"}], status=1).results
    assert [result["error"]["code"] for result in results] == ["bad_record", "missing_field"]


def test_claims_that_a_verifier_would_call_malformed():
    faults = {'{"sub":"a","sub":"b"}': "twice", r'{"exp":1,"\u0065xp":2}': "twice"}
    values = ('"2030-01-01"', '"1"', "null", "true", "[1]", "1e999")
    faults |= {f'{{"{name}":{value}}}': name for name in ("exp", "nbf", "iat") for value in values}
    records = "".join(f'{{"claims":{claims}}}\n' for claims in faults)
    results = gpucrypt("jwt-sign", *key("p256"), stdin=records, status=1).results
    for result, cause in zip(results, faults.values(), strict=True):
        assert result["error"]["code"] == "bad_record"
        assert cause in result["error"]["message"]
    assert len(mint(*key("p256"), claims=[{"exp": 1.5, "a": {"exp": "soon"}}])) == 1


def test_alg_cannot_overrule_a_jwk(tmp_path):
    jwk, path = to_jwk(load_sample("rsa-2048")) | {"kid": "a"}, tmp_path / "k.json"
    path.write_text(json.dumps(jwk | {"alg": "PS256"}))
    assert '"alg" is "PS256"' in gpucrypt("jwt-sign", "--key", path, "--alg", "RS256", status=2).stderr
    path.write_text(json.dumps({"keys": [jwk | {"alg": "RS256"}, jwk | {"alg": "PS256"}]}))
    assert jwt.get_unverified_header(mint("--key", path, "--alg", "RS256")[0])["alg"] == "RS256"


def test_members_that_share_a_kid_are_named_apart_and_keep_it(tmp_path):
    members = [to_jwk(load_sample(name)) | {"kid": "k"} for name in ("p256", "ed25519")]
    (tmp_path / "set.json").write_text(json.dumps({"keys": members}))
    records = [{"claims": {}, "key": name} for name in ("k", "k#1", "k#2")]
    shared, *named = gpucrypt("jwt-sign", "--key", tmp_path / "set.json", stdin=records, status=1).results
    assert "several keys have this kid" in shared["error"]["message"]
    headers = [jwt.get_unverified_header(result["token"]) for result in named]
    assert [(header["alg"], header["kid"]) for header in headers] == [("ES256", "k"), ("EdDSA", "k")]
