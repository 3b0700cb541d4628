"""Input as people save it, input of other kinds, and the limits."""

import base64
import codecs
import gzip
import json
import os
import random
import select
import signal
import subprocess
import sys
import textwrap

import pytest
from conftest import BINARY, SAMPLES, SANITIZED, error_codes, gpucrypt, jsonl

KEY = SAMPLES / "keys/rsa-2048.pem"
DECRYPT = ["rsa-decrypt", "--key", KEY, "--output-encoding", "text"]
ENCRYPT = ["rsa-encrypt", "--key", KEY]
RECORDS = json.loads((SAMPLES / "rsa-decrypt.json").read_text())["items"]
VALUES = [record["ciphertext"] for record in RECORDS]
PLAINTEXTS = [f"sample data key number {i}" for i in (1, 2, 3)]
MIB = 2**20

FORMS = {
    "JSON Lines": jsonl(RECORDS),
    "array": json.dumps(RECORDS) + "\n",
    "pretty array": json.dumps(RECORDS, indent=2) + "\n",
    "array of values": json.dumps(VALUES, indent=2) + "\n",
    "pretty objects": "".join(json.dumps(record, indent=2) + "\n" for record in RECORDS),
    "joined objects": "".join(map(json.dumps, RECORDS)),
    "bare values": "\n".join(VALUES) + "\n",
    "quoted values": jsonl(VALUES),
    "base64url": "\n".join(VALUES).replace("+", "-").replace("/", "_").replace("=", ""),
    "escaped slashes": jsonl(RECORDS).replace("/", "\\/"),
    "wrapped in strings": jsonl({"CipherText": textwrap.fill(value, 76) + "\n"} for value in VALUES),
}

SAVINGS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "blank lines and spaces": lambda text: ("\n \n\t" + text.replace("\n", " \n\n  ")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_saving_of_every_form_gives_the_same_results(form):
    for name, save in SAVINGS.items():
        done = gpucrypt(*DECRYPT, "--raw", stdin=save(FORMS[form]))
        assert (done.lines, done.stderr) == (PLAINTEXTS, ""), name


@pytest.mark.parametrize("form", ["JSON Lines", "array", "pretty objects", "bare values"])
def test_files_with_marks_joined_by_cat(form):
    assert gpucrypt(*DECRYPT, "--raw", stdin=FORMS[form].encode("utf-8-sig") * 2).lines == PLAINTEXTS * 2


OTHER_KINDS = {
    "--field ciphertext=COLUMN": "id,wrapped\n" + "".join(f"{i},{value}\n" for i, value in enumerate(VALUES)),
    "another table": "".join(f'"{i}";"{value}"\n' for i, value in enumerate(VALUES)),
    "base64 -w0": random.Random(1).randbytes(256),
    "--key": KEY.read_text(),
    "zcat": gzip.compress(FORMS["JSON Lines"].encode()),
    "UTF-16 without": FORMS["JSON Lines"].encode("utf-16-le"),
    "UTF-32": FORMS["JSON Lines"].encode("utf-32"),
    "code fence": "```json\n" + FORMS["pretty array"] + "```\n",
    "no comments": "// keys\n" + FORMS["pretty objects"],
    "gpucrypt run": (SAMPLES / "rsa-decrypt.json").read_text(),
}


@pytest.mark.parametrize("message", OTHER_KINDS)
def test_a_file_of_another_kind_is_named(message):
    done = gpucrypt(*DECRYPT, stdin=OTHER_KINDS[message], status=2)
    assert message in done.stderr
    assert done.stdout == b""


FIRST = json.dumps(RECORDS[0])
BAD_RECORDS = {
    "trailing comma": ("bad_json", FIRST + ","),
    "straight double quotes": ("bad_json", str(RECORDS[0])),
    "no comments": ("bad_json", "# keys"),
    "cut short": ("bad_json", FIRST[:100]),
    "save the file as UTF-8": ("bad_json", '{"note":"caf\udce9"}'),
    "'cyphertext' is one letter away": ("bad_record", FIRST.replace("ciphertext", "cyphertext")),
    "given twice": ("bad_record", FIRST[:-1] + ',"Ciphertext":""}'),
    "ciphertext: missing": ("missing_field", '{"data":"AA=="}'),
    "not base64 at character 3": ("bad_encoding", '{"ciphertext":"AA*A"}'),
    "limit of 64": ("limit_exceeded", '{"a":' * 65 + "1" + "}" * 65),
    "limit of 16 MiB": ("limit_exceeded", json.dumps({"ciphertext": "A" * 16 * MIB})),
}


@pytest.mark.parametrize("message", BAD_RECORDS)
def test_a_bad_record_fails_alone_even_if_it_is_the_first(message):
    code, line = BAD_RECORDS[message]
    text = f"{line}\n{FIRST}\n\n{line}\n{FIRST}"
    results = gpucrypt(*DECRYPT, stdin=text.encode(errors="surrogateescape"), status=1).results
    assert [result["plaintext"] for result in results[1::2]] == [PLAINTEXTS[0]] * 2
    assert [(result["error"]["code"], result["error"]["line"]) for result in results[::2]] == [
        (code, 1),
        (code, 4),
    ]
    assert message in results[0]["error"]["message"]


@pytest.mark.parametrize("ending", [",\n]", "", ',{"ciphertext":oops},"AA=="]', ',{"ciphertext":"AA'])
def test_a_broken_array_ends_the_job_after_the_results_before_it(ending):
    done = gpucrypt(*DECRYPT, "--raw", stdin=json.dumps(RECORDS)[:-1] + ending, status=2)
    assert done.lines == PLAINTEXTS
    assert "line " in done.stderr


def test_wrapped_base64_never_passes_for_ciphertexts():
    wrapped = base64.encodebytes(base64.b64decode(VALUES[0]))
    done = gpucrypt("rsa-decrypt", "--key", KEY, "--padding", "pkcs1", stdin=wrapped, status=2)
    assert "base64 -w0" in done.stderr
    assert "wrapped at" in gpucrypt(*ENCRYPT, stdin=base64.encodebytes(bytes(range(100))), status=2).stderr


def test_a_column_header_is_not_encrypted():
    results = gpucrypt(*ENCRYPT, stdin="Plaintext\nAAEC\n" * 2, status=1).results
    assert ["column header" in result["error"]["message"] for result in results[::2]] == [True, True]
    assert "ciphertext" in results[1]


def test_what_may_be_hex_needs_an_encoding():
    values = "00112233aabbccdd\nAQID\n"
    assert error_codes(gpucrypt(*ENCRYPT, stdin=values, status=1)) == ["bad_encoding", None]
    sealed = gpucrypt(*ENCRYPT, "--encoding", "base64", stdin=values).stdout
    assert gpucrypt("rsa-decrypt", "--key", KEY, "--raw", stdin=sealed).stdout.decode() == values


def test_ids_are_echoed_as_written():
    ids = ["1.50", "1e999", "9" * 40, r'"\u001b[2J\"\ud800"', '{"a": [null, "é"]}', "null"]
    lines = gpucrypt(*ENCRYPT, stdin="".join(f'{{"text":"","id": {text} }}\n' for text in ids)).lines
    assert [line.partition(',"ciphertext"')[0] for line in lines] == [f'{{"id":{text}' for text in ids]


def test_names_never_reach_the_terminal_raw():
    assert "\x1b" not in gpucrypt(*ENCRYPT, "no\x1b[2J\udcffsuch", status=2).stderr
    assert "\\x1b" in gpucrypt(*ENCRYPT, "--raw", stdin=[{"label\x1b": "", "text": ""}], status=1).stderr


def test_standard_input_holds_an_option_or_the_records_but_not_both(tmp_path):
    both = KEY.read_text() + FORMS["JSON Lines"]
    assert "only once" in gpucrypt("rsa-decrypt", "--key", "-", stdin=both, status=2).stderr

    power = ["modexp", "--exponent", "@-", "--modulus", "100", "--raw", "--decimal"]
    assert "only once" in gpucrypt(*power, stdin="5\n", status=2).stderr
    (tmp_path / "bases").write_text("2\n3\n")
    assert gpucrypt(*power, tmp_path / "bases", stdin="5\n").lines == ["32", "43"]


def start(*arguments):
    pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
    return subprocess.Popen([BINARY, *map(str, arguments)], bufsize=0, **pipes)


@pytest.mark.parametrize(("opening", "form"), [("", "{}\n"), ("[", "{},")])
def test_a_producer_sees_each_answer_before_it_sends_more(device, opening, form):
    with start(*DECRYPT, "--raw", "--device", device) as process:
        process.stdin.write(opening.encode())
        for record, plaintext in zip(RECORDS, PLAINTEXTS, strict=True):
            process.stdin.write(form.format(json.dumps(record)).encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline().decode() == plaintext + "\n"


def test_a_closed_output_ends_the_job_quietly():
    with start(*DECRYPT) as process:
        process.stdout.close()
        process.stdin.write(jsonl(RECORDS).encode())
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE


def peak_mebibytes(process):
    """Of a running process. The figure from wait4 would include this one's, from before the exec."""
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


@pytest.mark.parametrize(("opening", "filler"), [(b"", b"A"), (b'["', b"A"), (b"[", b"[")])
def test_a_record_with_no_end_is_refused_in_bounded_memory(opening, filler):
    with start(*DECRYPT) as process:
        process.stdin.write(opening + filler * 17 * MIB)
        assert b"limit of 16 MiB" in process.stdout.readline()
        before = peak_mebibytes(process)
        process.stdin.write(filler * 100 * MIB)
        assert peak_mebibytes(process) < before + 32
        with pytest.raises(BrokenPipeError):
            for _ in range(100):
                os.write(process.stdin.fileno(), filler * MIB)
        assert b"has no end" in process.stderr.read()
    assert process.returncode == 2


PRINT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def test_large_records_of_many_sizes_leave_a_gpu_room_under_a_gibibyte(tmp_path):
    if SANITIZED:
        pytest.skip("a sanitizer has its own heap")
    records, results = tmp_path / "records", tmp_path / "results"
    sizes = random.Random(1).sample(range(2 * MIB, 4 * MIB - 4), 100)
    with records.open("wb") as file:
        file.writelines(b'{"message":"%s"}\n' % (b"AAAA" * size) for size in sizes)
    job = [BINARY, "sign", "--key", KEY, records, "-o", results, "--device", "cpu", "-j", "16"]
    as_on_16_cores = os.environ | {"MALLOC_ARENA_MAX": "128"}
    peak = subprocess.check_output([sys.executable, "-c", PRINT_PEAK, *job], env=as_on_16_cores)
    records.unlink()
    assert len(set(results.read_text().splitlines())) == len(sizes)
    assert int(peak) < 800
