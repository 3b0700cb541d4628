"""What release 0.1.0 left on users' disks still opens. The digests are of that release's own files."""

import hashlib
import json

import pytest
from conftest import SAMPLES, gpucrypt

INPUT = "input 13893 - 2e57c67a8bbe706a08d6638ec67da02b67b3743ae7d35948cbcf8d1f45cae0a5"
AS_TEXT = ["--input-format", "lines", "--encoding", "text"]

# The job, the rest of its sidecar, and the SHA-256 of its whole output.
INTERRUPTED = [
    (
        ["ecmul", "--curve", "P-256", "--raw", "--decimal"],
        "settings 6cd9f3f1ac1a4d3ca54ddecf3562dec77194c742dfb7d8426aa190507dc1dd3b\n",
        "5f179b7de6798e15499ce639845e06b23c64134e8b03f0d794a99769074a104b",
    ),
    (
        ["sign", "--key", SAMPLES / "keys/p256.pem", *AS_TEXT, "--hash", "sha384"],
        "settings f4a02fdc6b48138073ad57c051b192fd5e4e91c5c0823092698d6833f879c635\n",
        "f3e146660db02ba279c959f53361610b6b4059ae0194e6b3fb3f714e22580e0f",
    ),
    (
        ["bigint", "modinv", "--modulus", 1009],
        "settings 0fc7b313649a849205f4f0b927280f5933dbf4ba9e53055c5476cc38d6f6d9f1\nfailures 341 1024 1\n",
        "bd1af68722bb3cdb222780622c3d2096a1e1fa4e94e346c4c3f1f1236c02d54f",
    ),
]


@pytest.mark.parametrize(("job", "sidecar", "digest"), INTERRUPTED)
def test_an_interrupted_job_resumes_to_the_same_bytes(tmp_path, job, sidecar, digest):
    (tmp_path / "in").write_text("".join(f"{i}\n" for i in range(1, 3001)))
    whole = gpucrypt(*job, tmp_path / "in", status=None)
    assert hashlib.sha256(whole.stdout).hexdigest() == digest

    (tmp_path / "out.partial").write_bytes(b"".join(whole.stdout.splitlines(keepends=True)[:1500]) + b'{"re')
    (tmp_path / "out.partial.resume").write_text(f"gpucrypt-resume 1\n{INPUT}\n{sidecar}")
    resume = [tmp_path / "in", "-o", tmp_path / "out", "--resume", "--report", "-"]
    report = json.loads(gpucrypt(*job, *resume, status=whole.status).stdout)
    assert (report["resumed"], report["failed"]) == (1500, whole.stdout.count(b'"error"'))
    assert (tmp_path / "out").read_bytes() == whole.stdout
