"""Sound files that are not read: the refusal names the format, and its advice works."""

import base64
import json
import re
import subprocess

import pytest
from conftest import gpucrypt, openssl
from key_checks import P256, RSA, assert_reads_as, certificate, refusal, saver, ssh_line
from key_forms import load_sample

save = pytest.fixture(saver)
FILLER = bytes(range(100, 250))
BASE64 = base64.b64encode(FILLER).decode()


def block(label, body=BASE64):
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n"


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (bytes.fromhex("feedfeed00000002") + FILLER, "keytool -importkeystore"),
        (base64.b64encode(bytes.fromhex("cececece00000002") + FILLER), "Java keystore"),
        (f"PuTTY-User-Key-File-3: ssh-ed25519\r\nEncryption: none\r\n{BASE64}", "puttygen"),
        (f"---- BEGIN SSH2 PUBLIC KEY ----\n{BASE64}\n---- END SSH2 PUBLIC KEY ----", "ssh-keygen -i"),
        (f"---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n{BASE64}", "SSH2 private key"),
        (b"build.example " + ssh_line("ed25519"), "known_hosts"),
        (ssh_line("p256").split()[1], "without its type"),
        (f"<RSAKeyValue><Modulus>{BASE64}</Modulus></RSAKeyValue>".encode("utf-16"), "FromXmlString"),
        (json.dumps({"Modulus": BASE64, "Exponent": "AQAB"}), "RSAParameters"),
        (block("ENCRYPTED SIGSTORE PRIVATE KEY"), "cosign"),
        (block("ENCRYPTED COSIGN PRIVATE KEY"), "cosign"),
        (block("PGP PRIVATE KEY BLOCK", f"\n{BASE64}\n=abcd"), "OpenPGP"),
        (block("TSS2 PRIVATE KEY"), "TPM"),
        (block("SOME NEW PRIVATE KEY"), "SOME NEW PRIVATE KEY, which is not read"),
        (json.dumps({"KeyId": "alias/a", "PublicKey": BASE64}), "jq -r .PublicKey"),
        ("data:\n  tls.key: " + base64.b64encode(openssl("pkey", "-in", P256)).decode(), "Kubernetes"),
        (P256.read_text().encode("utf-16-le"), "byte-order mark"),
        ("AGE-SECRET-KEY-1" + "Q" * 58, "age identity"),
        ("KEY=" + P256.read_text().split("-----")[2].replace("\n", ""), "keep only the base64"),
        ("04" + FILLER[:64].hex(), "bare point"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_formats_are_named(save, tmp_path, contents, words):
    message = refusal(save(contents))
    assert words in message
    assert "damaged" not in message
    save(P256.read_bytes(), "sound.pem")
    assert words in gpucrypt("key-info", tmp_path).stderr


def convertible_files():
    scalar = load_sample("p256").private_numbers().private_value.to_bytes(32, "big")
    request = ["req", "-new", "-key", P256, "-subj", "/CN=sample", "-outform"]
    bundle = ["crl2pkcs7", "-nocrl", "-certfile", "/dev/stdin", "-outform"]
    return [
        (openssl("rsa", "-in", RSA, "-outform", "PVK", "-pvk-none"), RSA, True),
        (openssl("rsa", "-in", RSA, "-outform", "MSBLOB"), RSA, True),
        (openssl("rsa", "-in", RSA, "-outform", "MSBLOB", "-pubout"), RSA, False),
        *[(openssl(*request, form), P256, False) for form in ("PEM", "DER")],
        *[(openssl(*bundle, form, stdin=certificate(P256)), P256, False) for form in ("PEM", "DER")],
        (P256.read_text().encode("utf-32"), P256, True),
        (scalar, P256, True),
        (base64.b64encode(scalar), P256, True),
        (scalar.hex() + "\r\n", P256, True),
        ("0x" + scalar.hex(), P256, True),
        (openssl("pkey", "-in", P256, "-outform", "DER").hex(" "), P256, True),
    ]


def test_the_advice_converts_the_file(save, tmp_path):
    for contents, sample, private in convertible_files():
        command = re.search(r" with: (.*)", refusal(save(contents, "FILE")))[1]
        converted = subprocess.check_output(["bash", "-c", command], cwd=tmp_path)
        assert_reads_as(save(converted), sample, private)


def test_der_that_is_cut_short(save):
    assert "cut short" in refusal(save(openssl("pkey", "-in", RSA, "-outform", "DER")[:500]))
