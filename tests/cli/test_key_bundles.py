"""Files with several parts: they give the one key that they stand for, or are refused."""

import base64
import itertools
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
from key_forms import KEYS, base64url, load_sample, public_half, to_jwk

save = pytest.fixture(saver)


def public(sample, form="PEM"):
    return openssl("pkey", "-in", sample, "-pubout", "-outform", form)


@pytest.fixture
def chain(save):
    """The certificates of P256, of its issuer, and of a root whose kind of key is not read."""
    keys = [save(openssl("genpkey", "-algorithm", "ed448"), "root.key"), ED25519, P256]
    certificates = [certificate(keys[0])]
    for issuer, subject in itertools.pairwise(keys):
        signer = ["-CA", save(certificates[0], "issuer.crt"), "-CAkey", issuer]
        certificates.insert(
            0, openssl("req", "-new", "-key", subject, "-subj", f"/CN={subject.stem}", *signer)
        )
    return certificates


def test_a_chain_stands_for_its_leaf(save, chain):
    for order in itertools.permutations(chain):
        assert_reads_as(save(b"".join(order)), P256, False)
    assert_reads_as(
        save(b"".join(openssl("x509", "-outform", "DER", stdin=each) for each in chain)), P256, False
    )
    wrapped = {"CertificateChain": (chain[1] + chain[2]).decode(), "Certificate": chain[0].decode()}
    assert_reads_as(save(wrapped), P256, False)


def test_a_private_key_with_its_certificate_needs_no_whole_chain(save, chain):
    for certificates in (chain, [chain[0], chain[2], certificate(RSA)]):
        assert_reads_as(save(b"".join([*certificates, P256.read_bytes()])), P256, True)
        assert_reads_as(save(export_pkcs12("-in", save(b"".join(certificates), "crt"))), P256, True)


def test_one_key_may_be_repeated(save):
    assert_reads_as(save(public(P256) + certificate(P256) + certificate(P256) + public(P256)), P256, False)
    assert_reads_as(save(public(P256) + P256.read_bytes() * 2), P256, True)
    assert_reads_as(save((ssh_line("p256") + b" AAAA battery\n") * 2), P256, False)


def test_no_key_is_picked_from_several(save):
    certificates = save(certificate(P256) + certificate(RSA), "both.crt")
    jwks = [public_half(to_jwk(load_sample(name))) for name in ("p256", "ed25519")]
    for contents in [
        public(P256) + public(RSA),
        public(P256) + certificate(RSA),
        certificates.read_bytes(),
        base64.b64encode(certificates.read_bytes()),
        P256.read_bytes() + RSA.read_bytes(),
        P256.read_bytes() + certificate(P256) + public(RSA) + public(ED25519),
        public(P256, "DER") + public(RSA, "DER"),
        ssh_line("p256") + b"\n" + ssh_line("rsa-2048").replace(b" ", b"\t"),
        openssl("pkcs12", "-export", "-nokeys", "-in", certificates, "-passout", "pass:"),
        [public(P256).decode(), public(RSA).decode()],
        {"jwk": jwks[0], "publicKeyJwk": jwks[1]},
    ]:
        assert "several" in refusal(save(contents))
    private = [openssl("pkey", "-in", sample, "-outform", "DER") for sample in (P256, RSA)]
    assert "more follows" in refusal(save(b"".join(private)))
    assert '"x" twice' in refusal(save(json.dumps(jwks[1])[:-1] + f',"x":"{jwks[0]["x"]}"}}'))


def openssh_private(key):
    forms = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, serialization.NoEncryption()
    return key.private_bytes(*forms)


def test_halves_that_disagree_are_refused(save):
    ed25519, p256 = (to_jwk(load_sample(name)) for name in ("ed25519", "p256"))
    seed, own = (base64.urlsafe_b64decode(ed25519[name] + "=") for name in "dx")
    begin, *body, end = openssh_private(load_sample("ed25519")).splitlines()
    other = own[:-1] + bytes([own[-1] ^ 128])  # The negated point.
    changed = base64.b64encode(base64.b64decode(b"".join(body)).replace(own, other, 1))
    for contents in [
        ed25519 | {"x": base64url(other)},
        ed25519 | {"x": base64url(other), "d": base64url(seed + own)},
        p256 | {"d": ed25519["d"]},
        P256.read_bytes() + public(RSA),
        P256.read_bytes() + certificate(RSA),
        b"\n".join([begin, changed, end]),
    ]:
        assert "does not belong to its private" in refusal(save(contents))
    x5c = [certificate(RSA).decode().split("-----")[2]]
    assert "certificate of another key" in refusal(save(p256 | {"x5c": x5c}))


@pytest.mark.parametrize("write", [certificate, public])
def test_a_map_of_certificates_is_a_set(save, write):
    path = save({"new": write(RSA).decode(), "old": write(KEYS / "rsa-3072.pem").decode()})
    found = {key["name"]: key["fingerprint"] for key in describe(path)}
    assert found == {"new": fingerprint(RSA), "old": fingerprint(KEYS / "rsa-3072.pem")}
    [result] = gpucrypt("rsa-encrypt", "--key", path, stdin=[{"text": "a"}], status=1).results
    assert "several keys" in result["error"]["message"]


def test_a_set_may_repeat_its_keys_as_pem(save):
    members = [
        public_half(to_jwk(load_sample(name))) | {"kid": name, "value": public(KEYS / f"{name}.pem").decode()}
        for name in ("p256", "ed25519")
    ]
    assert [key["name"] for key in describe(save({"keys": members}))] == ["p256", "ed25519"]
