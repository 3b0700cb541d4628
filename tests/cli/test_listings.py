"""--help, devices, kernels, selftest."""

import json
import re
import subprocess

import pytest
from conftest import BINARY, SAMPLES, gpucrypt


def test_every_command_has_help_with_an_example():
    listed = gpucrypt("--help").stdout.decode().partition("Commands:\n")[2].partition("\n\n")[0]
    names = re.findall(r"^  (\S+)", listed, re.MULTILINE)
    assert {"rsa-decrypt", "devices"} <= set(names)
    for name in names:
        assert f"gpucrypt {name}" in gpucrypt(name, "--help").stdout.decode().partition("Example:")[2]


def test_every_entry_of_the_manual_has_a_name():
    terms = re.findall(r"^\.TP\n(.*)", gpucrypt("manual").stdout.decode(), re.MULTILINE)
    assert len(terms) > 50
    assert all(re.sub(r"\\f[BIR]|\\&", "", term).strip() for term in terms)


def test_version():
    assert re.fullmatch(r"gpucrypt \d+\.\d+\.\d+", gpucrypt("--version").lines[0])


def test_a_missing_or_unknown_command_is_a_usage_error():
    assert "no command given" in gpucrypt(status=2).stderr
    assert "unknown command 'rsa\\x1b'" in gpucrypt("rsa\x1b", status=2).stderr


@pytest.mark.parametrize("arguments", [["--version"], ["kernels"], ["key-info", SAMPLES / "keys/p256.pem"]])
def test_a_full_disk_is_reported(arguments):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([BINARY, *arguments], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 2
    assert b"No space left" in done.stderr


def test_the_cpu_is_always_a_device():
    assert json.loads(gpucrypt("devices", "--json").stdout)[0]["kind"] == "cpu"


def test_kernels_marks_the_variable_time_ones():
    rows = json.loads(gpucrypt("kernels", "--json").stdout)
    tensor = [row for row in rows if (row["sizes"], row["arith"]) == ("RSA-2048", "tensor")]
    assert {row["constant_time"] for row in tensor} == {True, False}
    assert len(gpucrypt("kernels").lines) == len(rows) + 1


def test_every_kernel_agrees_with_the_library(device):
    rows = json.loads(gpucrypt("kernels", "--json").stdout)
    results = json.loads(gpucrypt("selftest", "--device", device, "--seed", 1, "--json").stdout)
    libraries = [result for result in results if " library " in result["kernel"]]
    kernels = [row for row in rows if row["kernel"] != "library" and device in row["devices"]]
    jobs = results[len(libraries) + len(kernels) :]
    commands = ["rewrap", "rewrap", "hpke-open", "encapsulate", "decapsulate", "jwt-verify", "jwt-verify"]
    assert [result["kernel"].split()[0] for result in jobs] == commands
    assert (len(libraries) >= 5) == (device == "cpu")
    assert all(result["against"] in ("openssl", "gmp") for result in libraries)
    assert all(result["compared"] > 0 and result["wrong"] == 0 for result in results)
