"""jwt-verify, on tokens from PyJWT and on tokens that no library would write."""

import base64
import csv
import hashlib
import json
import time
from functools import cache

import jwt
import pytest
from conftest import SAMPLES, b64, gpucrypt
from cryptography.hazmat.primitives.asymmetric import rsa
from key_checks import certificate
from key_forms import KEYS, base64url, load_sample, public_half, to_jwk
from signing import JWT_ALGORITHMS, key, run_sample, run_script

judge = cache(load_sample)
EDDSA = '{"alg":"EdDSA"}'


def mint(algorithm="EdDSA", name=None, header=None, **claims):
    return jwt.encode(claims, judge(name or JWT_ALGORITHMS[algorithm]), algorithm, header)


def signed(text):
    return f"{text}.{base64url(judge('ed25519').sign(text.encode()))}"


def forge(claims="{}", header=EDDSA):
    """Rightly signed, whatever it holds."""
    return signed(
        ".".join(base64url(part if isinstance(part, bytes) else part.encode()) for part in (header, claims))
    )


def check(cases, *flags, keys=None):
    """`cases` has pairs of a token and its reason, or "valid"."""
    tokens, expected = zip(*cases, strict=True)
    status = int(set(expected) != {"valid"})
    run = gpucrypt(
        "jwt-verify",
        *(keys or key("ed25519.pub")),
        *flags,
        stdin=[{"token": t} for t in tokens],
        status=status,
    )
    assert [result.get("reason", "valid") for result in run.results] == list(expected)
    for result in run.results:
        assert result["valid"] == ("reason" not in result)
        assert result.get("reason") != "malformed" or result["detail"]
        assert not result["valid"] or "detail" not in result
        assert ("claims" in result) == (result["valid"] and "--signature-only" not in flags)
    return run


def key_set(tmp_path, *members):
    """Each member is a sample's name, and more for its JWK."""
    keys = [public_half(to_jwk(judge(name))) | more for name, more in members]
    (tmp_path / "jwks.json").write_text(json.dumps({"keys": keys}))
    return ["--key", tmp_path / "jwks.json"]


def test_every_algorithm_from_pyjwt(device, tmp_path):
    keys = key_set(tmp_path, *((name, {"kid": name}) for name in set(JWT_ALGORITHMS.values())))
    claims = [{}, {"sub": "ü", "roles": ["a", {"b": None}]}, {"long": "x" * 3000}]
    good = [
        mint(algorithm, header={"kid": name}, **each)
        for algorithm, name in JWT_ALGORITHMS.items()
        for each in claims
    ]
    good.append(forge(header='{"alg":"Ed25519"}'))
    parts = [token.split(".") for token in good]
    altered = [f"{header}.{base64url(b'{ }')}.{signature}" for header, _, signature in parts]
    cut = [
        f"{header}.{payload}.{signature[:size]}" for header, payload, signature in parts for size in (0, 40)
    ]
    cases = [(token, "valid") for token in good] + [(token, "signature") for token in altered + cut]
    run = check(cases, "--device", device, keys=keys)
    assert [result["claims"] for result in run.results[: len(good)]] == claims * len(JWT_ALGORITHMS) + [{}]


def test_a_token_has_one_spelling():
    token = forge('{"a":"??>>~~???"}')
    header, payload, signature = token.split(".")
    assert "_" in payload and "-" in payload and payload.endswith("0")
    respelt = [
        payload + "=",
        payload.replace("_", "/"),
        payload.replace("-", "+"),
        payload[:-1] + "1",
        payload + "AA",
    ]
    respelt += [payload[:4] + space + payload[4:] for space in (" ", "\r\n", "\0", "é")]
    malformed = [signed(f"{header}.{each}") for each in respelt]
    malformed += [token + "==", token[:-1] + chr(ord(token[-1]) + 1), token + ".", token + "..", "." + token]
    malformed += ["", ".", "..", "Bearer", "Basic " + token, f"{header}.{payload}", f"{header}..{signature}"]
    valid = [token, f" {token}\r\n", "Bearer " + token, "bearer   " + token]
    check([(each, "malformed") for each in malformed] + [(each, "valid") for each in valid])


def test_json_has_one_meaning():
    many = ",".join(f'"{i}":0' for i in range(20000))
    broken = [
        "",
        "[]",
        "null",
        '"a"',
        "{",
        "{}{}",
        '{"a":1,}',
        '{"a":NaN}',
        '{"a":01}',
        '{"a":"\n"}',
        "\ufeff{}",
    ]
    broken += ['{"a":1,"a":1}', r'{"exp":1,"\u0065xp":9999999999}', "{" + many + ',"7":0}']
    broken += [
        b'{"a":"\xff"}',
        "{}".encode("utf-16-le"),
        '{"a":' + "[" * 64 + "]" * 64 + "}",
        '{"a":' * 50000,
    ]
    headers = ["{}", '{"alg":1}', '{"ALG":"EdDSA"}', '{"alg":"none","alg":"EdDSA"}', r'{"alg":"\ud800"}']
    headers += [
        EDDSA[:-1] + more for more in (',"kid":1}', ',"kid":null}', ',"crit":[]}', ',"crit":["exp"],"exp":1}')
    ]
    sound = ["{" + many + "}", '{"a":' + "[" * 63 + "]" * 63 + "}", '{"exp":9999999999,"a":{"exp":1}}']
    cases = [(forge(claims), "malformed") for claims in broken]
    cases += [(forge(header=header), "malformed") for header in broken + headers]
    check(
        [
            *cases,
            *((forge(claims), "valid") for claims in sound),
            (forge(header=r'{"\u0061lg":"Ed\u0044SA"}'), "valid"),
        ]
    )


def test_a_malformed_token_says_what_is_wrong():
    header, payload, signature = forge().split(".")
    details = {
        f"{header}.{payload}": "not three parts",
        "a.b.c.d.e": "encrypted",
        f"{header}.{payload}=.{signature}==": "padding",
        f"{header}.{payload}.+{signature}": "has + or /",
        f"{header}.{payload}.{signature[:-1]}": "its signature is cut short",
        f"{header}.e 30.{signature}": "its payload has a character",
        forge("[]"): "its payload is not a JSON object",
        forge(b'{"a":"\xff"}'): "its payload is not UTF-8",
        forge('{"a":' + "[" * 64 + "]" * 64 + "}"): "its payload is nested",
        forge(header='{"alg":1,"alg":1}'): "its header has a member twice",
        forge(header="{}"): "alg",
        forge(header='{"alg":"EdDSA","kid":1}'): "kid",
        forge(header='{"alg":"EdDSA","crit":[]}'): "crit",
        forge('{"iat":1,"nbf":"1"}'): "nbf is not a number",
        forge(): "no iat",
    }
    run = check([(token, "malformed") for token in details], "--at", "iat")
    for result, words in zip(run.results, details.values(), strict=True):
        assert words in result["detail"]


def test_claims_are_as_written_on_one_line():
    written = r'{"n": 123456789012345678901234567890, "f":1.10,"e":1E400,"t":"a  \u00e9é\/\"}"}'
    tokens = f"{forge(written)}\n{forge(written.replace(', ', ',' + chr(10)))}\n"
    assert gpucrypt("jwt-verify", *key("ed25519"), stdin=tokens).lines == [
        f'{{"valid":true,"claims":{claims}}}'
        for claims in (written, written.replace(": ", ":").replace(", ", ","))
    ]


def test_the_first_reason_that_applies(tmp_path):
    def reason(name="ed25519", algorithm="EdDSA", header=None, **claims):
        return mint(algorithm, name, {"kid": "ed"} | (header or {}), **claims)

    keys = key_set(tmp_path, ("ed25519", {"kid": "ed"}), ("p256", {"kid": "ec"}))
    wrong = {"exp": 1, "nbf": 9999, "iss": "x", "aud": "x"}
    cases = [
        (reason("p256", "ES256", {"kid": "?"}, exp="1"), "malformed"),
        (reason("p256", "ES256", {"kid": "?"}, **wrong), "algorithm"),
        (reason(header={"kid": "?"}, **wrong), "unknown_key"),
        (reason(**wrong)[:-10] + "A" * 10, "signature"),
        (reason(**wrong), "expired"),
        (reason(nbf=9999, iss="x", aud="x"), "not_yet_valid"),
        (reason(iss="x", aud="x"), "issuer"),
        (reason(iss="i", aud="x"), "audience"),
        (reason(iss="i", aud="a"), "valid"),
    ]
    check(cases, "--alg", "EdDSA, RS256", "--at", 100, "--issuer", "i", "--audience", "a", keys=keys)


def test_a_token_cannot_choose_how_it_is_checked():
    own = public_half(to_jwk(judge("rsa-3072")))
    cases = [(jwt.encode({}, None, "none"), "algorithm"), (jwt.encode({}, "k" * 32, "HS256"), "algorithm")]
    cases += [(mint("ES256"), "algorithm"), (forge(header='{"alg":"rs256"}'), "algorithm")]
    cases += [
        (mint("RS256", "rsa-3072", {"jwk": own}), "signature"),
        (mint("PS256", header={"jwk": own}), "valid"),
    ]
    check(cases, keys=key("rsa-2048.pub"))


def test_the_choice_of_key(tmp_path):
    keys = key_set(
        tmp_path,
        ("rsa-2048", {"kid": "a", "alg": "RS256"}),
        ("rsa-3072", {"kid": "b"}),
        ("p256", {"kid": "a"}),
        ("p384", {"kid": "sealed", "use": "enc"}),
        ("p521", {"kid": "derives", "key_ops": ["deriveKey"]}),
        ("x25519", {"kid": "x"}),
    )
    cases = [
        (mint("RS256", header={"kid": "a"}), "valid"),
        (mint("ES256", header={"kid": "a"}), "valid"),
        (mint("PS256", header={"kid": "a"}), "algorithm"),
        (mint("RS256", header={"kid": "b"}), "signature"),
        (mint("RS256"), "unknown_key"),
        (mint("PS256", "rsa-3072"), "valid"),
        (mint("ES256"), "valid"),
        (mint("ES384", header={"kid": "sealed"}), "unknown_key"),
        (mint("ES512", header={"kid": "derives"}), "unknown_key"),
        (mint("ES384"), "algorithm"),
    ]
    check(cases, keys=keys)
    check([(mint(header={"kid": str(i)}), "valid") for i in range(300)])
    check(
        [(mint(header={"kid": "other"}), "unknown_key"), (mint(), "valid")],
        keys=key_set(tmp_path, ("ed25519", {"kid": "a"})),
    )
    assert (
        '"use" is "enc"'
        in gpucrypt("jwt-verify", *key_set(tmp_path, ("p256", {"use": "enc"})), status=2).stderr
    )


@pytest.mark.parametrize("order", [1, -1])
def test_each_listing_of_a_key_counts(order, tmp_path):
    listings = [{"use": "enc"}, {"alg": "RS256"}, {"alg": "PS256"}][::order]
    members = [("rsa-2048", {"kid": "a"} | each) for each in listings]
    cases = [
        (mint(algorithm, header=header), reason)
        for algorithm, reason in {"RS256": "valid", "PS256": "valid", "RS384": "algorithm"}.items()
        for header in ({"kid": "a"}, None)
    ]
    check(cases, keys=key_set(tmp_path, *members))
    copies = []
    for year, member in enumerate(members):
        copies += ["--key", key_set(tmp_path, member)[1].rename(tmp_path / f"{year}.json")]
    check(cases, keys=copies)


def test_one_key_under_two_names_is_the_only_key(tmp_path):
    check(
        [(mint(), "valid"), (mint(header={"kid": "any"}), "valid")],
        keys=[*key("ed25519"), *key("ed25519.pub")],
    )
    cases = [
        (mint(), "valid"),
        (mint(header={"kid": "b"}), "valid"),
        (mint(header={"kid": "c"}), "unknown_key"),
    ]
    check(cases, keys=key_set(tmp_path, ("ed25519", {"kid": "a"}), ("ed25519", {"kid": "b"})))


def test_different_keys_share_a_kid_only_if_a_token_can_tell_them_apart(tmp_path):
    other = {"kid": "a", "e": "Aw"}
    keys = key_set(
        tmp_path, ("rsa-2048", {"kid": "a", "alg": "RS256"}), ("rsa-2048", other | {"alg": "PS256"})
    )
    check(
        [(mint("RS256", header={"kid": "a"}), "valid"), (mint("PS256", header={"kid": "a"}), "signature")],
        keys=keys,
    )
    keys = key_set(tmp_path, ("rsa-2048", {"kid": "a"}), ("rsa-2048", other))
    assert "jwks.json: two different keys have the kid 'a'" in gpucrypt("jwt-verify", *keys, status=2).stderr


@pytest.mark.parametrize(("member", "digest"), [("x5t", "sha1"), ("x5t#S256", "sha256")])
def test_a_thumbprint_picks_a_key_where_the_kid_does_not(tmp_path, member, digest):
    pems = {name: certificate(KEYS / f"{name}.pem").decode() for name in ("rsa-2048", "rsa-3072")}
    ders = {name: base64.b64decode(pem.split("-----")[2]) for name, pem in pems.items()}
    marks = {name: base64url(hashlib.new(digest, der).digest()) for name, der in ders.items()}
    cases = [
        (mint("RS256", name, {member: mark} | more), "valid")
        for name, mark in marks.items()
        for more in ({}, {"kid": mark}, {member: mark + "="})
    ]
    cases.append((mint("RS256", "rsa-2048", {member: marks["rsa-3072"]}), "signature"))
    cases += [(mint("RS256", header={member: other}), "unknown_key") for other in ("AAAA", "", 1)]
    check(cases, keys=key_set(tmp_path, *((name, {member: mark}) for name, mark in marks.items())))
    check(cases, keys=key_set(tmp_path, *((name, {"x5c": [b64(der)]}) for name, der in ders.items())))
    (folder := tmp_path / "pairs").mkdir()
    for name, pem in pems.items():
        (folder / f"{name}.crt").write_text(pem)
        (folder / f"{name}.key").write_bytes((KEYS / f"{name}.pem").read_bytes())
    check(cases, keys=["--key", folder])
    (tmp_path / "map.json").write_text(json.dumps(pems))
    by_kid = [(mint("RS256", name, {"kid": name}), "valid") for name in pems]
    check(cases + by_kid, keys=["--key", tmp_path / "map.json"])


def test_files_are_named_as_jwt_sign_names_them():
    keys = [*key("rsa-2048"), *key("rsa-3072")]
    tokens = gpucrypt("jwt-sign", *keys, "--raw", stdin=[{"claims": {}, "key": "rsa-3072"}]).lines
    check([(tokens[0], "valid")], keys=keys)


def test_times():
    now = time.time()
    check(
        [
            (mint(exp=now + 600, nbf=now), "valid"),
            (mint(exp=now), "expired"),
            (mint(nbf=now + 600), "not_yet_valid"),
        ]
    )
    cases = [
        (mint(exp=100), "expired"),
        (mint(exp=100.5, nbf=100), "valid"),
        (mint(nbf=100.5), "not_yet_valid"),
    ]
    cases += [(forge('{"exp":1e3,"nbf":-1}'), "valid"), (mint(exp=0), "expired"), (mint(exp=2**64), "valid")]
    wrong = ['"200"', "null", "true", "[200]", "{}", "1e999"]
    cases += [(forge(f'{{"{name}":{value}}}'), "malformed") for name in ("exp", "nbf") for value in wrong]
    check(cases, "--at", 100)
    cases = [(mint(exp=95), "expired"), (mint(exp=96, nbf=105), "valid"), (mint(nbf=106), "not_yet_valid")]
    check(cases, "--at", 100, "--leeway", 5)
    cases = [
        (mint(iat=5, exp=6), "valid"),
        (mint(iat=6, exp=6), "expired"),
        (mint(iat=5, nbf=6), "not_yet_valid"),
    ]
    check([*cases, (mint(exp=6), "malformed"), (mint(iat="5"), "malformed")], "--at", "iat")


def test_issuers_and_audiences():
    issuers = {
        '"a/b"': "valid",
        r'"a\/b"': "valid",
        '"c"': "valid",
        '"A/b"': "issuer",
        '["c"]': "issuer",
        "1": "issuer",
    }
    cases = [(forge(f'{{"iss":{value}}}'), reason) for value, reason in issuers.items()]
    check([*cases, (forge(), "issuer")], "--issuer", "a/b", "--issuer", "c")
    audiences = dict.fromkeys(['"a,b"', '["a,b"]', r'[ "\"]" , "\u0061,b" ]'], "valid")
    audiences |= dict.fromkeys(
        ['"a"', '"a,bc"', "[]", '["a,b",1]', '[["a,b"]]', '{"a,b":1}', "null"], "audience"
    )
    cases += [(forge(f'{{"aud":{value}}}'), reason) for value, reason in audiences.items()]
    check([*cases[len(issuers) :], (forge(), "audience")], "--audience", "a,b")
    check([(token, "valid") for token, _ in cases], "--any-audience")


def test_a_token_with_an_audience_is_for_nobody_else():
    tokens = [forge(f'{{"aud":{value}}}') for value in ('"a"', '["a"]', '""', "[]", "null")]
    check([*((token, "audience") for token in tokens), (forge('{"a":{"aud":"a"}}'), "valid")])
    assert "--audience" in check([(tokens[0], "audience")]).results[0]["detail"]
    check([(token, "valid") for token in tokens], "--signature-only")


@pytest.mark.filterwarnings("ignore")
def test_a_weak_key_verifies_nothing_unless_allowed(tmp_path):
    weak = rsa.generate_private_key(65537, 2040)
    members = [to_jwk(weak) | {"kid": "weak"}, to_jwk(judge("rsa-2048")) | {"kid": "sound"}]
    (tmp_path / "set.json").write_text(json.dumps({"keys": members}))
    (tmp_path / "weak.json").write_text(json.dumps(members[0]))
    both, alone = ["--key", tmp_path / "set.json"], ["--key", tmp_path / "weak.json"]
    named, unnamed = (jwt.encode({}, weak, "RS256", header) for header in ({"kid": "weak"}, None))
    sound = [(mint("RS256", header=header), "valid") for header in ({"kid": "sound"}, None)]
    run = check([(named, "algorithm"), (unnamed, "signature"), *sound], keys=both)
    assert "--allow-weak-keys" in run.results[0]["detail"]
    check([(named, "valid")], "--allow-weak-keys", keys=both)
    for command in ("jwt-verify", "jwt-sign"):
        assert "--allow-weak-keys" in gpucrypt(command, *alone, status=2).stderr

    record = [{"claims": {}, "key": "weak"}]
    assert "token" not in gpucrypt("jwt-sign", *both, stdin=record, status=1).results[0]
    [token] = gpucrypt("jwt-sign", *alone, "--allow-weak-keys", "--raw", stdin=record).lines
    assert jwt.decode(token, weak.public_key(), ["RS256"]) == {}


def test_only_the_signature():
    cases = [(forge(payload), "valid") for payload in (b"\xff", "", '{"exp":1}')]
    check([*cases, (signed(base64url(EDDSA.encode()) + ".AB"), "malformed")], "--signature-only")


def test_tables_lines_and_bytes():
    table = f"user,jwt\nada,Bearer {mint(sub='a,b')}\nbob,{mint(exp=1)}\neve,x\n"

    def verify(*flags, stdin=table):
        return gpucrypt("jwt-verify", *key("ed25519.pub"), *flags, stdin=stdin, status=1)

    assert list(csv.reader(verify("--field", "token=jwt", "--keep", "user").lines)) == [
        ["user", "valid", "claims", "reason", "error"],
        ["ada", "true", '{"sub":"a,b"}', "", ""],
        ["bob", "false", "", "expired", ""],
        ["eve", "false", "", "malformed", ""],
    ]
    assert verify("--field", "token=jwt", "--output-format", "binary").stdout == b"\1\0\0"
    lines = f"Bearer {mint()}\r\n\r\nBearer x\r\nBearer {mint()}"
    assert verify("--raw", stdin=lines).lines == ["true {}", "false malformed", "true {}"]
    assert verify("--raw", "--fail-fast", stdin=lines).lines == ["true {}", "false malformed"]
    assert "no records" in verify(stdin="").stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "--key"),
        (key("x25519"), "cannot verify"),
        ([*key("p256"), "--alg", "ES256,HS256"], "not 'HS256'"),
        ([*key("p256"), "--alg", ""], "--alg takes some of"),
        ([*key("p256"), "--at", 1_800_000_000_000], "--at takes iat, or whole seconds"),
        ([*key("p256"), "--signature-only", "--issuer", "a"], "excludes --issuer"),
        ([*key("p256"), "--any-audience", "--audience", "a"], "excludes --audience"),
    ],
)
def test_wrong_usage(flags, message):
    assert message in gpucrypt("jwt-verify", *flags, status=2).stderr


def test_the_manual_audits_a_log_that_has_stray_bytes(tmp_path):
    manual = (SAMPLES.parent / "docs/tokens.md").read_text()
    [commands] = [block for block in manual.split("\n\n") if "access.log" in block]
    token = mint(iss="https://id.example", aud="api", iat=5, exp=6).encode()
    key_set(tmp_path, ("ed25519", {}))
    (tmp_path / "access.log").write_bytes(b"GET /\0\nBearer \xff\nBearer " + token + b"\t200\r\n")
    counts = run_script("env", "LC_ALL=C", "sh", "-c", commands, folder=tmp_path).stdout.split()
    assert counts == [b"1", b"bad_encoding", b"1", b"valid"]


def test_the_samples():
    assert [result["claims"]["sub"] for result in gpucrypt("run", SAMPLES / "jwt-verify.json").results] == [
        "ada",
        "bob",
    ]
    tokens = [mint(iss="sample", iat=5, exp=6)] * 2 + [
        mint(iss="other", iat=5),
        jwt.encode({"iat": 5}, None, "none"),
    ]
    log = "".join(
        f'12:00 GET /a "Authorization: Bearer {token}" 200\n12:01 GET /b - 401\n' for token in tokens
    )
    counts = run_sample("audit-tokens.sh", stdin=log.encode(), status=1).stdout.split()
    assert counts == [b"1", b"algorithm", b"1", b"issuer", b"2", b"valid"]
