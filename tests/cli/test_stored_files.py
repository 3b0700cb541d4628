"""What release 0.1.0 left on users' disks still opens. The digests are of that release's own files."""

import hashlib
import json

import pytest
from conftest import SAMPLES, gpucrypt

NUMBERS = "".join(f"{i}\n" for i in range(1, 3001))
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
    (  # It had --output-encoding hex, which did nothing.
        ["bigint", "modinv", "--modulus", 1009],
        "settings 5073ef90cb74165f707425005f41df7bbbc818ad41a309dd07c82e883197c9ad\nfailures 341 1024 1\n",
        "bd1af68722bb3cdb222780622c3d2096a1e1fa4e94e346c4c3f1f1236c02d54f",
    ),
]


@pytest.mark.parametrize(("job", "sidecar", "digest"), INTERRUPTED)
def test_an_interrupted_job_resumes_to_the_same_bytes(tmp_path, job, sidecar, digest):
    whole = gpucrypt(*job, stdin=NUMBERS, status=None)
    assert hashlib.sha256(whole.stdout).hexdigest() == digest

    resume = interrupt(tmp_path, b"".join(whole.stdout.splitlines(keepends=True)[:1500]) + b'{"re', sidecar)
    report = json.loads(gpucrypt(*job, *resume, status=whole.status).stdout)
    assert (report["resumed"], report["failed"]) == (1500, whole.stdout.count(b'"error"'))
    assert (tmp_path / "out").read_bytes() == whole.stdout


def interrupt(folder, results, sidecar, output="out"):
    """Leaves a job on the numbers from 1 to 3000 as that release did, and gives the words that resume it."""
    (folder / "in").write_text(NUMBERS)
    (folder / f"{output}.partial").write_bytes(results)
    (folder / f"{output}.partial.resume").write_text(f"gpucrypt-resume 1\n{INPUT}\n{sidecar}")
    return [folder / "in", "-o", folder / output, "--resume", "--report", "-"]


def test_a_job_whose_default_has_changed_names_the_option_for_the_old_one(tmp_path):
    job = ["paillier", "decrypt", "--key", SAMPLES / "keys/paillier.json"]
    sidecar = "settings 18cf4010dc1a3d789c8a0d31bb1ae9e08e3613dce5c57f7ae429e561bb8769ce\n"
    resume = interrupt(tmp_path, b'{"value":"0x0"}\n', sidecar)
    assert "give --unsigned" in gpucrypt(*job, *resume, status=2).stderr
    assert json.loads(gpucrypt(*job, "--unsigned", *resume, status=1).stdout)["resumed"] == 1


def test_json_under_the_name_of_a_table_is_not_continued_with_rows(tmp_path):
    job = ["modexp", "--exponent", 3, "--modulus", 1000003]
    sidecar = "settings fd34122d5f1ad4a51798cca6343715309fbb0455f5536ba82c67ec886c5c5e0d\n"
    resume = interrupt(tmp_path, b'{"result":"0x1"}\n', sidecar, "out.csv")
    assert "--output-format jsonl" in gpucrypt(*job, *resume, status=2).stderr
    assert json.loads(gpucrypt(*job, "--output-format", "jsonl", *resume).stdout)["resumed"] == 1
    digest = hashlib.sha256((tmp_path / "out.csv").read_bytes()).hexdigest()
    assert digest == "f99f59625b29fc585b591c3cff3767963aab9f67b88a481bf0a67e52a0cb29fe"


def test_an_interrupted_job_of_binary_records_resumes(tmp_path):
    (tmp_path / "in").write_bytes(b"".join(i.to_bytes(32, "big") for i in range(1, 301)))
    job = ["ecmul", "--curve", "P-256", "--input-format", "binary", tmp_path / "in"]
    whole = gpucrypt(*job).stdout
    assert (
        hashlib.sha256(whole).hexdigest()
        == "23c5e32ca750b326c05e1a1e5f3ea9a4b8bd3c890f310488a83e451812df73ca"
    )
    (tmp_path / "out.partial").write_bytes(whole[:50])
    (tmp_path / "out.partial.resume").write_text(
        "gpucrypt-resume 2\n"
        "input 9600 - 4051c29d017f785da6a620f88956da3b744b58fc57c56c85b162030514ba3525\n"
        "settings a70eddbe4494a87fcacda6d9f47b534f73f26e015016f5fff115e835a5cf5463\n"
        "results 0 1 0 33\n"
    )
    assert (
        json.loads(gpucrypt(*job, "-o", tmp_path / "out", "--resume", "--report", "-").stdout)["resumed"] == 1
    )
    assert (tmp_path / "out").read_bytes() == whole


@pytest.mark.parametrize(
    ("command", "options", "gone", "item"),
    [
        ("ecmul", {"curve": "P-256"}, ("arith", "sos"), {"scalar": 5}),
        ("modexp", {"exponent": 3, "modulus": 1009}, ("output-encoding", "hex"), {"base": 5}),
        ("jwt-sign", {"key": str(SAMPLES / "keys/ed25519.pem")}, ("decimal", True), {"claims": {}}),
    ],
)
def test_a_job_file_may_have_what_the_command_line_has_lost(command, options, gone, item):
    words = [command, *(f"--{name}={value}" for name, value in options.items())]
    gpucrypt(*words, "--{}={}".format(*gone), stdin=[item], status=2)
    job = {"version": 1, "command": command, "options": options | dict([gone]), "items": [item]}
    assert gpucrypt("run", "-", stdin=json.dumps(job)).stdout == gpucrypt(*words, stdin=[item]).stdout


def test_a_job_that_asked_for_what_is_now_the_default_resumes(tmp_path):
    job = ["paillier", "encrypt", "--signed", "--key", SAMPLES / "keys/paillier.json"]
    sidecar = "settings d7748d5b2a0411c0b90520db1343f7bcc5f0b4d6019ce555bfa2c85cc31724f0\n"
    resume = interrupt(tmp_path, b'{"ciphertext":"0x1"}\n' * 2999, sidecar)
    assert json.loads(gpucrypt(*job, *resume).stdout)["resumed"] == 2999


def test_results_that_may_be_damaged_are_computed_again(tmp_path):
    keys = ["--key", SAMPLES / "keys/rsa-2048.pem", "--to", SAMPLES / "keys/rsa-3072.pem"]
    sidecar = "settings e36b9e06799cfe018f8df1e26c885f7f4af6ecd094a71b1610235f1b13120456\n"
    resume = interrupt(tmp_path, b'{"ciphertext":"damaged"}\n', sidecar)
    report = gpucrypt("rewrap", *keys, "--keep", "all", "--input-format", "lines", *resume, status=1).stdout
    assert (json.loads(report)["resumed"], json.loads(report)["items"]) == (0, 3000)
    assert "damaged" not in (tmp_path / "out").read_text()
