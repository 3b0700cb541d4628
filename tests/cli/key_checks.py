"""What the tests of key files share. They see keys through key-info, and the openssl command judges."""

import hashlib
import json

from conftest import gpucrypt, openssl
from cryptography.hazmat.primitives import serialization
from key_forms import KEYS, load_sample

RSA, P256, ED25519 = (KEYS / f"{name}.pem" for name in ("rsa-2048", "p256", "ed25519"))


def fingerprint(path):
    return hashlib.sha256(openssl("pkey", "-in", path, "-pubout", "-outform", "DER")).hexdigest()


def describe(*arguments, **options):
    return json.loads(gpucrypt("key-info", "--json", *arguments, **options).stdout)


def refusal(*arguments, **options):
    return gpucrypt("key-info", *arguments, status=2, start_new_session=True, **options).stderr


def saver(tmp_path):
    """For a fixture that writes a file and returns its path."""

    def write(contents, name="key"):
        if isinstance(contents, dict | list):
            contents = json.dumps(contents)
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return tmp_path / name

    return write


def assert_reads_as(path, sample, private, *options):
    [key] = describe(path, *options)
    assert (key["fingerprint"], key["private"]) == (fingerprint(sample), private)


def certificate(sample):
    return openssl("req", "-new", "-x509", "-key", sample, "-subj", "/CN=sample")


def export_pkcs12(*options, sample=P256, passphrase=""):
    return openssl("pkcs12", "-export", "-inkey", sample, *options, "-passout", f"pass:{passphrase}")


def ssh_line(name):
    form = serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
    return load_sample(name).public_key().public_bytes(*form)
