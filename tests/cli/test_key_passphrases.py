"""Encrypted keys and PKCS#12 files."""

import os
import pty
import subprocess

import pytest
from conftest import BINARY, openssl
from key_checks import (
    P256,
    RSA,
    assert_reads_as,
    certificate,
    describe,
    export_pkcs12,
    fingerprint,
    refusal,
    saver,
)
from key_forms import der, der_children, der_sequence, pkcs12_without_mac, safes_of, with_dek_info

save = pytest.fixture(saver)
LEGACY = "-provider default -provider legacy"


@pytest.mark.parametrize(
    "command",
    [
        "pkcs8 -topk8 -in",
        "pkcs8 -topk8 -outform DER -in",
        "pkcs8 -topk8 -scrypt -in",
        *[f"pkcs8 -topk8 {LEGACY} -v1 PBE-{name} -in" for name in ("MD5-DES", "SHA1-RC2-64", "SHA1-RC4-128")],
        f"pkcs8 -topk8 {LEGACY} -v2 des-cbc -in",
        "rsa -traditional -aes128 -in",
        f"rsa -traditional {LEGACY} -des -in",
        "pkcs12 -export -nomac -nocerts -inkey",
        "pkcs12 -export -nocerts -inkey",
        "pkcs12 -export -legacy -keypbe PBE-SHA1-RC2-40 -nocerts -inkey",
    ],
)
def test_encrypted(save, command):
    path = save(openssl(*command.split(), RSA, "-passout", "pass:open sesame"))
    assert_reads_as(path, RSA, True, "--passin", f"file:{save(b'open sesame' + bytes([13, 10]), 'pass')}")
    assert describe(path, "--passin", "env:PASS", env={"PASS": "open sesame"})[0]["private"]
    assert describe(path, "--passin", "fd:0", stdin="open sesame\nmore")[0]["private"]
    assert "wrong passphrase" in refusal(path, "--passin", "env:PASS", env={"PASS": "shut"})
    assert "--passin" in refusal(path)


def test_prompt(save):
    path = save(openssl("pkcs8", "-topk8", "-in", P256, "-passout", "pass:sesame"))
    terminal, inner = pty.openpty()
    command = ["setsid", "--ctty", "--wait", BINARY, "key-info", path]
    with subprocess.Popen(command, stdin=inner, stdout=subprocess.PIPE) as process:
        os.close(inner)
        assert b"Passphrase" in os.read(terminal, 1000)
        os.write(terminal, b"sesame\n")
        assert fingerprint(P256).encode() in process.communicate(timeout=60)[0]
    os.close(terminal)


@pytest.mark.parametrize("prefix", ["", "pass:", "env:", "file:", "fd:"])
def test_passphrase_in_command_line_is_refused_and_not_echoed(save, prefix):
    path = save(openssl("pkcs8", "-topk8", "-in", P256, "-passout", "pass:sesame"))
    assert "sesame" not in refusal(path, "--passin", prefix + "sesame")


def passin(save, text, encoding="utf-8"):
    return "--passin", f"file:{save(text.encode(encoding), 'pass')}"


def test_an_empty_passphrase_is_not_asked_for(save):
    crt = save(certificate(P256), "crt")
    forms = ["", "-legacy", "-nomac", "-legacy -nomac", "-keypbe NONE -certpbe NONE", "-macalg sha512"]
    files = [export_pkcs12("-in", crt, *form.split()) for form in forms]
    files += [openssl("pkcs8", "-topk8", "-in", P256, "-passout", "pass:"), with_dek_info(P256, b"")]
    for contents in files:
        [key] = describe(save(contents), start_new_session=True)
        assert (key["fingerprint"], key["private"]) == (fingerprint(P256), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_passphrase_files_as_windows_saves_them(save, encoding):
    passphrase = "s\u00e9same \u4e0a\u0a05"  # In UTF-16, the last two hold the byte of a line end.
    path = save(export_pkcs12("-nocerts", "-legacy", passphrase=passphrase))
    mark = "\ufeff" if "16" in encoding else ""
    assert_reads_as(path, P256, True, *passin(save, f"{mark}{passphrase}\r\nmore", encoding))


def test_passphrase_as_old_openssl_spelled_it(save):
    path = save(export_pkcs12("-nocerts", "-legacy", passphrase="s\u00e9same".encode().decode("latin-1")))
    assert_reads_as(path, P256, True, *passin(save, "s\u00e9same"))


@pytest.mark.parametrize("second_passphrase", ["a", "b"])
def test_pkcs12_with_two_keys_is_refused(save, second_passphrase):
    safes = safes_of(export_pkcs12("-nocerts", sample=RSA, passphrase="a"))
    safes += safes_of(export_pkcs12("-nocerts", passphrase=second_passphrase))
    assert "several private keys" in refusal(save(pkcs12_without_mac(safes)), *passin(save, "a"))


def test_pkcs12_in_ber(save):
    def in_pieces(data):
        return b"\x24\x80" + der(4, data[:50]) + der(4, data[50:]) + b"\0\0"

    assert_reads_as(save(pkcs12_without_mac(safes_of(export_pkcs12("-nocerts")), in_pieces)), P256, True)


def test_a_right_passphrase_is_not_called_wrong(save):
    whole = export_pkcs12("-nocerts", passphrase="a")
    other_mac = der_children(export_pkcs12("-nocerts", passphrase="b"))[2]
    sealed = openssl("pkcs8", "-topk8", "-in", P256, "-outform", "DER", "-passout", "pass:a")
    aes_256_cbc = bytes.fromhex("60864801650304012a")
    dsa = openssl("dsaparam", "-genkey", "-noout", "1024")
    for contents, cause in [
        (der_sequence(*der_children(whole)[:2], other_mac), "its MAC has another"),
        (sealed.replace(aes_256_cbc, aes_256_cbc[:-1] + b"\x7f"), "cannot run"),
        (
            with_dek_info(P256, b"a").replace("AES-128", "XYZ-128"),
            "XYZ-128-CBC, which this OpenSSL cannot run",
        ),
        (openssl("dsa", "-aes128", "-passout", "pass:a", stdin=dsa), "DSA"),
        (openssl("pkcs8", "-topk8", "-passout", "pass:a", stdin=dsa), "not supported"),
    ]:
        message = refusal(save(contents), *passin(save, "a"))
        assert cause in message
        assert "wrong" not in message


def test_without_the_legacy_provider_the_cipher_is_named(save, tmp_path):
    path = save(export_pkcs12("-nocerts", "-legacy", "-keypbe", "PBE-SHA1-RC2-40", passphrase="a"))
    message = refusal(path, *passin(save, "a"), env=os.environ | {"OPENSSL_MODULES": str(tmp_path)})
    assert "RC2" in message
    assert "legacy provider" in message
