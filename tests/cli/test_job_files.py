"""gpucrypt run JOB.json"""

import base64
import json
import shutil

import pytest
from conftest import SAMPLES, gpucrypt, openssl

SAMPLE = SAMPLES / "rsa-decrypt.json"
JOB = json.loads(SAMPLE.read_text())
PLAINTEXTS = [f"sample data key number {i}" for i in (1, 2, 3)]


@pytest.fixture
def run(tmp_path):
    """Saves a job beside a copy of the sample's key, and runs it from another folder."""
    (tmp_path / "keys").mkdir()
    shutil.copy(SAMPLES / "keys/rsa-2048.pem", tmp_path / "keys")

    def save_and_run(job, *flags, **options):
        text = json.dumps(job, indent=1) if isinstance(job, dict) else job
        (tmp_path / "job.json").write_bytes(text.encode() if isinstance(text, str) else text)
        return gpucrypt("run", tmp_path / "job.json", *flags, cwd="/", **options)

    return save_and_run


def with_options(**options):
    return JOB | {"options": JOB["options"] | options}


def without(name):
    return {key: value for key, value in JOB.items() if key != name}


def test_the_sample(device):
    results = gpucrypt("run", SAMPLE, "--device", device).results
    assert results == [{"id": f"data-key-{i + 1}", "plaintext": text} for i, text in enumerate(PLAINTEXTS)]


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(dict(reversed(JOB.items()))),
        json.dumps({name.upper(): value for name, value in JOB.items()} | {"comment": ["]", {"items": 1}]}),
        "\ufeff\r\n" + json.dumps(JOB, indent="\t").replace("\n", "\r\n").replace("/", "\\/"),
        json.dumps(JOB, indent=2).encode("utf-16"),
        with_options(key=["keys/rsa-2048.pem"], batch_size=2, decimal=False),
    ],
    ids=["reversed", "upper case", "Windows", "UTF-16", "typed options"],
)
def test_however_the_job_is_saved(run, saved):
    assert run(saved, "--raw").lines == PLAINTEXTS


def test_flags_win(run):
    job = with_options(key="missing.pem", hash="sha1", raw=True)
    flags = ["--key", SAMPLES / "keys/rsa-2048.pem", "--hash", "sha256", "--output-encoding", "hex"]
    assert run(job, *flags).lines == [text.encode().hex() for text in PLAINTEXTS]


def test_paths_are_relative_to_the_job(run, tmp_path):
    (tmp_path / "in.txt").write_text(JOB["items"][0]["ciphertext"])
    (tmp_path / "pass").write_text("word\n")
    key = tmp_path / "keys/rsa-2048.pem"
    openssl("pkey", "-in", key, "-aes128", "-passout", "pass:word", "-out", tmp_path / "k")
    options = JOB["options"] | {"key": "k", "passin": "file:pass", "output": "out.txt", "raw": True}
    run(without("items") | {"input": "in.txt", "options": options})
    assert (tmp_path / "out.txt").read_text() == PLAINTEXTS[0] + "\n"


def test_a_job_from_a_pipe():
    assert gpucrypt("run", "-", "--raw", stdin=SAMPLE.read_bytes(), cwd=SAMPLES).lines == PLAINTEXTS
    job = json.dumps(without("items") | {"input": "-"})
    assert "holds the job" in gpucrypt("run", "-", stdin=job, cwd=SAMPLES, status=2).stderr


def test_items_are_exact_and_errors_give_the_line_in_the_job(run):
    digits = "1234567890" * 5
    head = json.dumps(without("items"))[:-1]
    text = f'{head},"items":[\n{{"id":{digits}.50,"ciphertext":"{JOB["items"][0]["ciphertext"]}"}},\n\n"*"]}}'
    done = run(text, status=1)
    assert done.lines[0] == f'{{"id":{digits}.50,"plaintext":"{PLAINTEXTS[0]}"}}'
    assert done.results[1]["error"]["line"] == 4


def test_text_items_need_no_input_format(run):
    options = {"key": "keys/rsa-2048.pem", "encoding": "text", "raw": True}
    ciphertexts = run(JOB | {"command": "rsa-encrypt", "options": options, "items": [" a ", ""]}).lines
    assert [len(base64.b64decode(line)) for line in ciphertexts] == [256, 256]
    assert run(JOB | {"items": ciphertexts}, "--raw").lines == [" a ", ""]


REFUSED = {
    '"version" 1 only': JOB | {"version": 2},
    '"version" is missing': without("version"),
    '"command" is missing': without("command"),
    'either as "items"': without("items"),
    'or as "input"': JOB | {"input": "x"},
    'unknown member "option"': JOB | {"option": {}},
    "unknown command 'rsa'": JOB | {"command": "rsa"},
    "reads no records": JOB | {"command": "run"},
    "too many words": JOB | {"command": "rsa-decrypt --raw"},
    '"items" must be an array': JOB | {"items": {}},
    'no option "hsah"': with_options(hsah="sha1"),
    "leave out the dashes": with_options(**{"--raw": True}),
    "true or false": with_options(raw="no"),
    "takes one value": with_options(hash=["sha1", "sha256"]),
    "string or a number": with_options(hash=None),
    "one of oaep, pkcs1, none": with_options(padding="pss"),
    'go with "input"': with_options(shard="0/2"),
    "would overwrite": with_options(output="job.json"),
    "trailing comma before '}'": json.dumps(JOB)[:-1] + ",}",
    "column 93: a trailing comma": json.dumps(JOB).replace('"text"}', '"text",}'),
    "given twice": json.dumps(JOB)[:-1] + ',"Version":1}',
    "cut short": json.dumps(JOB)[:-100].rpartition(",")[0],
    "no comments": "{ // note\n" + json.dumps(JOB)[1:],
    "code fence": "```\n" + json.dumps(JOB),
    "is empty": "",
    "one JSON object": json.dumps(JOB["items"]),
    "limit of 1 MiB": JOB | {"comment": "x" * 2**20},
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_job_does_nothing_and_says_why(run, message):
    done = run(REFUSED[message], status=2)
    assert message in done.stderr
    assert done.stdout == b""
