"""Runs the gpucrypt binary as a user would. GPUCRYPT names it; the default is build/gpucrypt."""

import base64
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(os.environ.get("GPUCRYPT", ROOT / "build/gpucrypt")).resolve())
SANITIZED = b"__sanitizer_" in Path(BINARY).read_bytes()
SAMPLES = ROOT / "samples"


@dataclass
class Run:
    status: int
    stdout: bytes
    stderr: str

    @property
    def lines(self):
        return self.stdout.decode().splitlines()

    @property
    def results(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def error_codes(run):
    return [result.get("error", {}).get("code") for result in run.results]


def b64(data):
    return base64.b64encode(data).decode()


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def gpucrypt(*arguments, stdin=b"", status=0, **options):
    """`stdin` is bytes, text or a list of records. Any other exit status fails; None takes 0, 1 and 2."""
    if isinstance(stdin, list):
        stdin = jsonl(stdin)
    if isinstance(stdin, str):
        stdin = stdin.encode()
    command = [BINARY, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=600, check=False, **options)
    run = Run(done.returncode, done.stdout, done.stderr.decode())
    assert run.status in ((0, 1, 2) if status is None else (status,)), (run.stderr, run.stdout[:500])
    return run


def openssl(*arguments, stdin=b""):
    return subprocess.run(
        ["openssl", *map(str, arguments)], input=stdin, capture_output=True, check=True
    ).stdout


@pytest.fixture(scope="session")
def gpu():
    """Skips the test where there is no GPU, and fails it where one is broken."""
    devices = gpucrypt("devices", "--json")
    assert "cannot use the GPU" not in devices.stderr
    if not any(device["kind"] == "gpu" for device in json.loads(devices.stdout)):
        pytest.skip("no GPU")


@pytest.fixture(params=["cpu", "gpu"])
def device(request):
    if request.param == "gpu":
        request.getfixturevalue("gpu")
    return request.param


@pytest.fixture(params=["library", "host", "gpu"])
def way(request):
    """Signs and verifies with the library, with the host build of the kernels, or on the GPU."""
    from signing import Way  # It imports this file.

    if request.param == "gpu":
        request.getfixturevalue("gpu")
    return Way(request.param)
