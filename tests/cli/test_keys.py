"""Key files in every format, seen through key-info and judged by the openssl command."""

import base64
import hashlib
import json

import pytest
from conftest import gpucrypt, openssl
from cryptography.hazmat.primitives import serialization
from key_checks import (
    ED25519,
    P256,
    RSA,
    assert_reads_as,
    certificate,
    describe,
    export_pkcs12,
    fingerprint,
    refusal,
    saver,
    ssh_line,
)
from key_forms import (
    KEYS,
    der,
    der_children,
    der_integers,
    der_sequence,
    jwk_integer,
    load_sample,
    public_half,
    rsa_jwk,
    seeded_primes,
    to_jwk,
)

save = pytest.fixture(saver)


@pytest.mark.parametrize("form", ["PEM", "DER"])
@pytest.mark.parametrize(
    ("sample", "command", "private"),
    [
        *[(sample, "pkcs8 -topk8 -nocrypt", True) for sample in (RSA, P256, ED25519, KEYS / "x25519.pem")],
        *[(sample, "pkey -pubout", False) for sample in (RSA, P256, ED25519)],
        (RSA, "rsa -traditional", True),
        (RSA, "rsa -RSAPublicKey_out", False),
        (P256, "ec", True),
        (P256, "ec -no_public", True),
        (P256, "ec -param_enc explicit", True),
        (P256, "ec -param_enc explicit -pubout", False),
        (P256, "ec -conv_form compressed -pubout", False),
        (KEYS / "secp256k1.pem", "ec -param_enc explicit", True),
    ],
)
def test_openssl_formats(save, sample, command, private, form):
    assert_reads_as(save(openssl(*command.split(), "-in", sample, "-outform", form)), sample, private)


@pytest.mark.parametrize("sample", [RSA, P256, ED25519])
def test_certificates_and_bundles(save, sample):
    crt = save(certificate(sample), "crt")
    assert_reads_as(crt, sample, False)
    assert_reads_as(save(openssl("x509", "-in", crt, "-outform", "DER")), sample, False)
    assert_reads_as(save(certificate(sample) + sample.read_bytes()), sample, True)
    export = ["pkcs12", "-export", "-in", crt, "-passout", "pass:"]
    assert_reads_as(save(openssl(*export, "-inkey", sample)), sample, True)
    assert_reads_as(save(openssl(*export, "-nokeys")), sample, False)


@pytest.mark.parametrize("name", ["rsa-2048", "p256", "p521", "ed25519"])
def test_openssh(save, name):
    key, sample = load_sample(name), KEYS / f"{name}.pem"
    encoding, private, public = (
        serialization.Encoding,
        serialization.PrivateFormat,
        serialization.PublicFormat,
    )
    assert_reads_as(
        save(key.private_bytes(encoding.PEM, private.OpenSSH, serialization.NoEncryption())), sample, True
    )
    assert_reads_as(
        save(key.public_key().public_bytes(encoding.OpenSSH, public.OpenSSH) + b" a b\n"), sample, False
    )


@pytest.mark.parametrize("name", ["rsa-2048", "p256", "p521", "secp256k1", "ed25519", "x25519"])
def test_jwk(save, name):
    jwk = to_jwk(load_sample(name))
    assert_reads_as(save(jwk), KEYS / f"{name}.pem", True)
    assert_reads_as(save(public_half(jwk)), KEYS / f"{name}.pem", False)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: "key: |\n" + text.replace("\n", "\n  \t") + "other: 1",
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "\\n"),
        lambda text: json.dumps({"private_key": text.replace("\n", "\r\n")}).replace("/", "\\/"),
        lambda text: "\n".join(text.splitlines()[2:-1]),
        lambda text: json.dumps({"pem": text}).replace("+", "\\u002B").replace("=", "\\u003d"),
        lambda text: text.replace("\n", "\n\u00a0\u00a0"),
        lambda text: text.replace("KEY-----\n", "KEY-----\nComment: for tests\n\n", 1),
    ],
)
def test_pem_as_people_save_it(save, resave):
    assert_reads_as(save(resave(RSA.read_text())), RSA, True)


@pytest.mark.parametrize(
    ("sizes", "e"), [((512, 513), 3), ((700, 330), 65537), ((352,) * 3, 17), ((180,) * 6, 5)]
)
def test_rsa_shapes_with_and_without_primes(save, sizes, e):
    jwk = rsa_jwk(seeded_primes(sizes, e), e)
    [whole] = describe(save(jwk))
    [bare] = describe(save(public_half(jwk) | {"d": jwk["d"]}))
    assert whole["prime_bits"] == list(sizes)
    assert sorted(bare["prime_bits"]) == sorted(sizes)


def test_der_with_three_primes_or_none(save):
    three = openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_primes:3")
    assert len(describe(save(three))[0]["prime_bits"]) == 3
    numbers = load_sample("rsa-2048").private_numbers()
    bare = der_integers(0, numbers.public_numbers.n, 65537, numbers.d, 0, 0, 0, 0, 0)
    assert describe(save(bare))[0]["prime_bits"] == [1024, 1024]


def damaged_keys():
    rsa, p256, pem = to_jwk(load_sample("rsa-2048")), to_jwk(load_sample("p256")), RSA.read_text()
    return [
        ("", "is empty"),
        ("hello", "found no key"),
        (pem[:900], "cut short"),
        (pem[:900] + "?" + pem[901:], "not base64"),
        ("\n".join(pem.splitlines()[:5] + pem.splitlines()[6:]), "damaged"),
        (pem + "\n" * 2**20, "1 MiB"),
        (openssl("ecparam", "-name", "prime256v1"), "EC PARAMETERS"),
        (openssl("genpkey", "-algorithm", "ed448"), "not supported"),
        (openssl("ecparam", "-name", "secp160k1", "-genkey"), "curve is not one of"),
        (json.dumps(rsa)[:-1], "not valid JSON"),
        (rsa | {"p": rsa["q"]}, "primes"),
        (rsa | {"d": rsa["p"]}, "d does not belong"),
        (public_half(rsa) | {"d": rsa["p"]}, "d does not belong"),
        (rsa | {"e": jwk_integer(1)}, "e must be"),
        (public_half(rsa) | {"n": jwk_integer(2**1022 + 1)}, "1024 to 16384"),
        (public_half(rsa) | {"n": jwk_integer(2**16384 + 1)}, "1024 to 16384"),
        (public_half(p256) | {"y": p256["x"]}, "not on P-256"),
        (p256 | {"d": jwk_integer(2**256 - 1)}, "order"),
        ({"kty": "OKP", "crv": "Ed25519", "x": "Ag" + "A" * 41}, "not on Ed25519"),
        ("# comment\n" + json.dumps(p256), "keep only the JWK"),
        ({"keys": [{"kty": "oct"}]}, "has no key"),
        ({"kty": "oct", "k": "AAAA"}, "kty"),
    ]


def test_bad_keys_are_named_with_their_fault(save):
    for contents, fault in damaged_keys():
        message = refusal(save(contents, "bad.pem"))
        assert "bad.pem" in message
        assert fault in message
    assert "absent.pem: No such file" in refusal("absent.pem")
    assert "1 MiB" in refusal("/dev/zero")


@pytest.mark.parametrize("command", [["key-info"], ["sign", "--key"], ["rewrap", "--key", RSA, "--to"]])
def test_a_secret_in_place_of_a_path_is_not_repeated(command):
    jwk, pem = to_jwk(load_sample("p256")), openssl("pkey", "-in", RSA).decode()
    scalar = load_sample("p256").private_numbers().private_value
    body = pem.split("-----")[2].replace("\n", "")
    for secret in (
        f"{scalar:x}",
        hex(scalar),
        str(scalar),
        jwk["d"],
        json.dumps(jwk),
        pem,
        body,
        "se.same/7",
    ):
        message = gpucrypt(*command, secret, status=2).stderr
        assert "not the key itself" in message
        assert all(secret[i : i + 8] not in message for i in range(len(secret) - 7))


def test_no_ed25519_key_has_small_order(save):
    p = 2**255 - 19
    eighth = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
    info = openssl("pkey", "-in", ED25519, "-pubout", "-outform", "DER")[:-32]
    for y in (1, p - 1, *(y | sign << 255 for y in (0, eighth, p - eighth) for sign in (0, 1))):
        assert "small order" in refusal(save(info + y.to_bytes(32, "little")))
    for respelt in (1 | 1 << 255, p, p + 1):
        assert "not on Ed25519" in refusal(save(info + respelt.to_bytes(32, "little")))


def test_folders_and_sets(save, tmp_path):
    members = [
        to_jwk(load_sample("p256")) | {"kid": "signer"},
        {"kty": "oct"},
        to_jwk(load_sample("ed25519")),
    ]
    save({"keys": members}, "set.json")
    save(certificate(RSA), "pair.crt")
    save(RSA.read_bytes(), "pair.key")
    save("not a key", "README")
    save(P256.read_bytes(), ".hidden")
    found = [(key["name"], key["type"], key["private"]) for key in describe("--key", tmp_path)]
    assert found == [("pair", "RSA-2048", True), ("signer", "P-256", True), ("set#2", "Ed25519", True)]
    save(P256.read_bytes(), "pair.pem")
    assert "two different keys are named 'pair'" in gpucrypt("sign", "--key", tmp_path, status=2).stderr


def test_key_info_goes_on_after_a_bad_key_in_a_folder(save, tmp_path):
    save(RSA.read_text()[:900], "a-cut.pem")
    assert "found no key in this folder" in refusal(tmp_path)
    save(openssl("genpkey", "-algorithm", "ed448"), "b-ed448.pem")
    save(openssl("pkcs8", "-topk8", "-in", RSA, "-passout", "pass:a"), "c-sealed.pem")
    save(P256.read_bytes(), "d-sound.pem")
    run = gpucrypt("key-info", "--json", tmp_path, status=1, start_new_session=True)
    assert [key["name"] for key in json.loads(run.stdout)] == ["d-sound"]
    assert all(name in run.stderr for name in ("a-cut.pem", "b-ed448.pem", "c-sealed.pem"))
    assert "a-cut.pem" in gpucrypt("sign", "--key", tmp_path, status=2).stderr


def test_paillier_keys_as_bare_numbers(save):
    p, q = seeded_primes((1024, 1024), 1)
    n = p * q
    expected = hashlib.sha256(n.to_bytes(256, "big")).hexdigest()
    for numbers, private in [
        ({"n": n}, False),
        ({"n": str(n), "g": hex(n + 1)}, False),
        ({"public_key": {"g": n + 1, "n": n}, "values": [[str(n), 0]]}, False),
        ({"p": p, "q": q}, True),
        ({"publicKey": {"n": n}, "privateKey": {"p": p, "q": q}}, True),
    ]:
        [key] = describe(save(numbers))
        assert (key["type"], key["fingerprint"], key["private"]) == ("Paillier-2048", expected, private)
    for contents, cause in [
        ({"n": n, "g": 2}, "g is not n + 1"),
        ({"n": n + 2, "p": p, "q": q}, "do not multiply"),
        ({"n": n, "public_key": {"n": n + 2}}, "two values"),
        ({"n": n, "e": 65537}, "write the key as a JWK"),
        ({"kty": "RSA", "n": n, "e": 65537}, "write the key as a JWK"),
        ({"n": 5}, "found no key"),
        (str(n), "bare number"),
    ]:
        assert cause in refusal(save(contents))


def test_no_secret_is_printed():
    printed = gpucrypt("key-info", RSA, "--key", P256).stdout.decode()
    rsa = load_sample("rsa-2048").private_numbers()
    assert fingerprint(RSA) in printed
    for secret in (rsa.d, rsa.p, rsa.q, load_sample("p256").private_numbers().private_value):
        octets = secret.to_bytes((secret.bit_length() + 7) // 8, "big")
        assert all(
            form[:16] not in printed
            for form in (octets.hex(), str(secret), base64.b64encode(octets).decode())
        )


@pytest.mark.parametrize(
    ("settings", "limits"),
    [
        ([], (None, None, None)),
        (["md:sha256"], ("sha256", "sha1", 20)),
        (["md:sha384", "mgf1_md:sha384", "saltlen:48"], ("sha384", "sha384", 48)),
        (["md:sha1", "mgf1_md:sha512", "saltlen:0"], ("sha1", "sha512", 0)),
    ],
)
def test_pss_keys_keep_their_limits(save, settings, limits):
    options = [word for setting in settings for word in ("-pkeyopt", f"rsa_pss_keygen_{setting}")]
    path = save(
        openssl("genpkey", "-algorithm", "RSA-PSS", "-pkeyopt", "rsa_keygen_bits:1024", *options), "pss"
    )
    numbers = openssl("rsa", "-in", path, "-RSAPublicKey_out", "-outform", "DER")
    plain = openssl("rsa", "-RSAPublicKey_in", "-inform", "DER", "-pubout", "-outform", "DER", stdin=numbers)
    for contents in (path.read_bytes(), openssl("pkey", "-in", path, "-pubout")):
        [key] = describe(save(contents))
        assert (key.get("hash"), key.get("mgf1_hash"), key.get("min_salt")) == limits
        assert (key["padding"], key["fingerprint"]) == ("pss", hashlib.sha256(plain).hexdigest())


@pytest.mark.parametrize("sample", [ED25519, KEYS / "x25519.pem"])
def test_pkcs8_version_2(save, sample):
    _, algorithm, secret = der_children(openssl("pkey", "-in", sample, "-outform", "DER"))
    public = openssl("pkey", "-in", sample, "-pubout", "-outform", "DER")[-32:]
    for attributes, stated in ((b"", public), (der(0xA0, b""), public), (b"", public[::-1])):
        path = save(der_sequence(der(2, b"\1"), algorithm, secret, attributes, der(0x81, b"\0" + stated)))
        if stated == public:
            assert_reads_as(path, sample, True)
        else:
            assert "does not belong" in refusal(path)


@pytest.mark.parametrize(
    "wrap",
    [
        base64.b64encode,
        base64.encodebytes,
        lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
        lambda data: b'"' + base64.b64encode(data) + b'"\r\n',
        lambda data: base64.b64encode(data).decode().encode("utf-16"),
    ],
)
def test_base64_of_a_whole_file(save, wrap):
    pem, jwk = P256.read_text(), json.dumps(to_jwk(load_sample("p256")))
    for contents in (pem.encode(), pem.encode("utf-16"), jwk.encode(), export_pkcs12("-nocerts")):
        assert_reads_as(save(wrap(contents)), P256, True)


def test_ssh_certificate_carries_its_key(save):
    kind = b"ssh-ed25519-cert-v01@openssh.com"
    fields = (kind, bytes(32), base64.b64decode(ssh_line("ed25519").split()[1])[-32:], bytes(90))
    blob = b"".join(len(field).to_bytes(4, "big") + field for field in fields)
    assert_reads_as(save(kind + b" " + base64.b64encode(blob)), ED25519, False)
