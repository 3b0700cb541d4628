"""JWKs as other programs write them."""

import base64
import json

import pytest
from conftest import gpucrypt, openssl
from key_checks import ED25519, P256, RSA, assert_reads_as, certificate, describe, refusal, saver
from key_forms import KEYS, as_dotnet_writes, base64url, jwk_integer, load_sample, public_half, to_jwk

save = pytest.fixture(saver)


def octets(text):
    return base64.urlsafe_b64decode(text + "==")


def with_numbers(jwk, write):
    return {name: value if name in ("kty", "crv") else write(octets(value)) for name, value in jwk.items()}


def as_azure_writes(jwk):
    curve = {"crv": "P-256K"} if jwk.get("crv") == "secp256k1" else {}
    padded = with_numbers(jwk, lambda data: base64.b64encode(data).decode())
    key = {"crv": None, "d": None, "n": None, "t": None} | padded | curve | {"kty": jwk["kty"] + "-HSM"}
    return {"attributes": {"enabled": True}, "key": key, "tags": None}


@pytest.mark.parametrize("name", ["rsa-2048", "p256", "p521", "secp256k1"])
@pytest.mark.parametrize(
    "rewrite",
    [
        lambda jwk: with_numbers(jwk, lambda data: base64url(b"\0" + data)),
        as_dotnet_writes,
        lambda jwk: {
            "Keys": [as_dotnet_writes(jwk | ({"crv": "P-512"} if jwk.get("crv") == "P-521" else {}))]
        },
        as_azure_writes,
        lambda jwk: [jwk],
    ],
    ids=["java", "dotnet", "dotnet set", "azure", "array"],
)
def test_dialects(save, name, rewrite):
    jwk = to_jwk(load_sample(name))
    assert_reads_as(save(rewrite(jwk)), KEYS / f"{name}.pem", True)
    assert_reads_as(save(rewrite(public_half(jwk))), KEYS / f"{name}.pem", False)


def test_seed_followed_by_public_key(save):
    jwk = to_jwk(load_sample("ed25519"))
    assert_reads_as(save(jwk | {"d": base64url(octets(jwk["d"]) + octets(jwk["x"]))}), ED25519, True)


def test_certificate_in_place_of_numbers(save):
    chain = [
        base64.b64encode(openssl("x509", "-outform", "DER", stdin=certificate(key))).decode()
        for key in (RSA, P256)
    ]
    assert_reads_as(save({"kty": "RSA", "x5c": chain}), RSA, False)


@pytest.mark.parametrize("spelling", ["key_ops", "keyOps"])
def test_instructions_are_kept(save, spelling):
    [key] = describe(
        save(to_jwk(load_sample("ed25519")) | {"alg": "Ed25519", "use": "sig", spelling: ["sign"]})
    )
    assert (key["alg"], key["use"], key["key_ops"]) == ("Ed25519", "sig", ["sign"])


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ({"kty": "OKP", "crv": "Ed448", "x": "A" * 76}, "curve is not one of"),
        ({"kty": "RSA", "e": "AQAB", "n": jwk_integer(2**511 + 1)}, "512 bits"),
        ({"kty": "EC", "crv": "P-256"}, 'no "x"'),
        ({"kty": "LWE"}, "RSA, EC, OKP, AKP or, for Paillier, DAJ"),
        ({"kty": "AKP", "alg": "SLH-DSA-SHA2-128s"}, "names no type"),
        ({"kty": "oct", "k": "AAAA"}, "symmetric"),
        (None, "kty"),
    ],
)
def test_members_that_cannot_be_used_are_skipped(save, member, cause):
    run = gpucrypt("key-info", "--json", save({"keys": [member, to_jwk(load_sample("p256")) | {"kid": "a"}]}))
    assert [key["name"] for key in json.loads(run.stdout)] == ["a"]
    assert "key 1 of the set" in run.stderr
    assert cause in run.stderr
    assert cause in refusal(save({"keys": [member]}))


@pytest.mark.parametrize(
    ("last_lines", "place", "cause"),
    [
        (' "d": "SECRET",\n}', "line 4, column 1", "trailing comma"),
        (" \"d\": 'SECRET'\n}", "line 3, column 7", "double quotes"),
        (' "d": "SECRET" // ours\n}', "line 3, column 53", "comments"),
        (' "d": "SECRET\\q"\n}', "line 3, column 52", "escape"),
        (' "d": "SECRET', "line 3, column 51", "cut short"),
        (' "d": "SECRET"}\n{}', "line 4, column 1", "several keys"),
    ],
)
def test_syntax_errors_give_their_place_and_no_secret(save, last_lines, place, cause):
    secret = to_jwk(load_sample("ed25519"))["d"]
    message = refusal(save('{\r\n "kty": "OKP",\r\n' + last_lines.replace("SECRET", secret)))
    assert place in message
    assert cause in message
    assert all(secret[i : i + 6] not in message for i in range(len(secret) - 6))


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("rsa-encrypt", {"use": "sig"}),
        ("rsa-decrypt", {"alg": "RS256"}),
        ("sign", {"key_ops": ["verify"]}),
        ("verify", {"use": "enc"}),
        ("jwt-sign", {"key_ops": ["decrypt"]}),
    ],
)
def test_a_jwk_serves_only_its_own_purpose(save, command, says):
    jwk = to_jwk(load_sample("rsa-2048")) | says
    for contents in (jwk, {"keys": [jwk]}):
        assert f'its "{next(iter(says))}"' in gpucrypt(command, "--key", save(contents), status=2).stderr


def test_no_member_stands_in_for_a_damaged_private_one(save):
    sound, rsa = to_jwk(load_sample("ed25519")), to_jwk(load_sample("rsa-2048"))
    for damaged in (to_jwk(load_sample("p256")) | {"d": sound["d"]}, rsa | {"d": rsa["p"]}):
        assert "key 2 of the set" in refusal(save({"keys": [sound, damaged]}))
    assert len(describe(save({"keys": [sound, {"kty": "OKP", "crv": "Ed448", "d": "A" * 76}]}))) == 1
