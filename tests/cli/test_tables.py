"""Tables in and out, as databases, data frames and spreadsheets write them."""

import base64
import csv
import hashlib
import io
import json
import resource

import pytest
from conftest import SAMPLES, b64, gpucrypt, openssl

RSA = SAMPLES / "keys/rsa-2048.pem"
P256 = SAMPLES / "keys/p256.pem"
DECRYPT = ["rsa-decrypt", "--key", RSA, "--field", "ciphertext=wrapped"]
SIGN = ["sign", "--key", P256]
CUBE = ["modexp", "--exponent", "3", "--modulus", "1000003", "--decimal"]
OAEP = ["-pkeyopt", "rsa_padding_mode:oaep", "-pkeyopt", "rsa_oaep_md:sha256"]
PLAIN = [b"first", b"", b"=1+1"]
WRAPPED = [openssl("pkeyutl", "-encrypt", "-inkey", RSA, *OAEP, stdin=value) for value in PLAIN]


def table(rows, **style):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **style}).writerows(rows)
    return text.getvalue()


def rows_of(done, separator=","):
    return list(csv.reader(io.StringIO(done.stdout.decode(), newline=""), delimiter=separator))


def signature_of(text):
    return gpucrypt(*SIGN, stdin=[{"text": text}]).results[0]["signature"]


ROWS = [["id", "wrapped", "note"], *([str(i), b64(value), 'a "b",\nc'] for i, value in enumerate(WRAPPED))]
OPENED = [["id", "plaintext", "error"], *([str(i), b64(value), ""] for i, value in enumerate(PLAIN))]
SAVINGS = {
    "clean": table(ROWS).encode(),
    "all quoted, CRLF": table(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r\n").encode("utf-8-sig"),
    "UTF-16": table(ROWS, lineterminator="\r\n").encode("utf-16"),
    "CR": table(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
    "doubled CR": table(ROWS, lineterminator="\r\r\n").encode(),
    "no last line end": table(ROWS).rstrip().encode(),
    "titles and empty rows": table(
        [["Keys of 2026", "", ""], [], ROWS[0], ["", "", ""], *ROWS[1:], []]
    ).encode(),
    "sep=": ("sep=,\n" + table(ROWS)).encode(),
    "typed": table(
        [["id", " WRAPPED ", "note"], *([i, f" {value} ", note] for i, value, note in ROWS[1:])]
    ).encode(),
    "pandas, with its index": table([[i or "", *row] for i, row in enumerate(ROWS)]).encode(),
    "PostgreSQL's wrapped base64": table(
        [ROWS[0], *([i, base64.encodebytes(value).decode().strip(), ""] for i, value in enumerate(WRAPPED))]
    ).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_saving_gives_the_same_table(saving):
    done = gpucrypt(*DECRYPT, stdin=SAVINGS[saving])
    assert (rows_of(done), done.stderr) == (OPENED, "")


@pytest.mark.parametrize("separator", ";\t")
def test_the_separator_is_found_and_kept(separator):
    assert rows_of(gpucrypt(*DECRYPT, stdin=table(ROWS, delimiter=separator)), separator) == OPENED


def test_bytea_in_and_out(device):
    export = "id,wrapped\n" + "".join(f"{i},\\x{value.hex()}\n" for i, value in enumerate(WRAPPED))
    flags = ["--encoding", "hex", "--output-encoding", "bytea", "--device", device]
    done = gpucrypt(*DECRYPT, *flags, "--keep", "all", "--field", "plaintext=wrapped", stdin=export)
    assert done.lines == ["id,wrapped,error", *(f"{i},\\x{value.hex()}," for i, value in enumerate(PLAIN))]
    as_json = gpucrypt(*DECRYPT, *flags, "--output-format", "jsonl", stdin=export).results
    assert as_json[0] == {"id": "0", "plaintext": "\\x" + PLAIN[0].hex()}
    assert "--encoding hex" in gpucrypt(*DECRYPT, stdin=export, status=1).lines[1]


def test_only_what_is_asked_for_is_kept():
    text = b"secret,Base,ID,caf\xe9,result\nx,2,7,\xe9\xff,old\ny,bad,8,=A1,old\n"
    assert gpucrypt(*CUBE, stdin=text, status=1).lines[:2] == ["ID,result,error", "7,8,"]
    kept = gpucrypt(*CUBE, "--keep", "result, base", stdin=text, status=1).lines
    assert kept[:2] == ["Base,ID,result,error", "2,7,8,"]
    assert kept[2].startswith('bad,8,,"bad_integer: base: ')
    everything = gpucrypt(*CUBE, "--keep", "all", stdin=text, status=1).stdout.splitlines()
    assert everything[:2] == [b"secret,Base,ID,caf\xe9,result,error", b"x,2,7,\xe9\xff,8,"]
    assert everything[2].startswith(b"y,bad,8,=A1,,")


def test_a_text_cell_is_exact_and_may_be_empty():
    texts = [" a ", "b\r\nc", "", 'é,"']
    done = gpucrypt(
        *SIGN, stdin=table([["id", "text"], *enumerate(texts)], quoting=csv.QUOTE_ALL, lineterminator="\r\n")
    )
    assert [row[1] for row in rows_of(done)[1:]] == [signature_of(text) for text in texts]
    either = gpucrypt(*SIGN, stdin=f"text,digest\n,{b64(hashlib.sha256(b'a').digest())}\na,\n")
    assert [row[0] for row in rows_of(either)[1:]] == [signature_of("a")] * 2
    assert "UTF-8" in gpucrypt(*SIGN, stdin=b"id,text\n1,caf\xe9\n", status=1).lines[1]


def test_a_bad_row_fails_alone_and_names_its_line():
    text = 'id,base\n1,"\n2"\n2\n3,4,5\n4,1.23457E+18\n5,\n6,"7"8\n7,3\n'
    results = gpucrypt(*CUBE, "--output-format", "jsonl", stdin=text, status=1).results
    errors = [(r["id"], r["error"]["code"], r["error"]["line"]) for r in results[1:-1]]
    assert errors == [
        ("2", "bad_record", 4),
        ("3", "bad_record", 5),
        ("4", "bad_integer", 6),
        ("5", "missing_field", 7),
        ("6", "bad_record", 8),
    ]
    assert "spreadsheet has rounded" in results[3]["error"]["message"]
    assert [results[0]["result"], results[-1]["result"]] == ["8", "27"]


@pytest.mark.parametrize(
    ("flags", "text", "words"),
    [
        ([], "id,number\n1,2\n", "--field base=COLUMN"),
        (["--input-format", "csv"], "2\n3\n", "--field base=COLUMN"),
        (["--field", "base=n"], "2\n3\n", "column 'n'"),
        (["--field", "modulus=m"], "id,base\n1,2\n", "no column 'm'"),
        (["--keep", "name"], "id,base\n1,2\n", "no column 'name'"),
        (["--field", "bass=n"], "", "NAME is one of base, exponent"),
        (["--keep", "all", "--raw"], "", "no room"),
        ([], 'id,base\n1,2\n2,"3\n3,4\n', "line 3: a quote"),
    ],
)
def test_what_cannot_be_read_ends_the_job(flags, text, words):
    assert words in gpucrypt(*CUBE, *flags, stdin=text, status=2).stderr


def test_a_header_without_rows_gives_the_header():
    assert gpucrypt("ecmul", "--curve", "P-256", stdin="id,scalar\n").lines == ["id,x,y,infinity,error"]


def test_one_column_is_a_table_where_something_says_so(tmp_path):
    (tmp_path / "bases.csv").write_text("base\n2\n")
    for flags in ([tmp_path / "bases.csv"], ["--input-format", "csv"], ["--keep", "all"]):
        assert gpucrypt(*CUBE, *flags, stdin="base\n2\n").lines[1].endswith("8,")
    assert "--input-format csv" in gpucrypt(*CUBE, stdin="base\n2\n", status=1).lines[0]


def test_text_that_a_spreadsheet_would_compute_is_refused():
    as_text = [*DECRYPT, "--output-encoding", "text"]
    assert rows_of(gpucrypt(*as_text, stdin=table(ROWS), status=1))[3][2].startswith("not_text: plaintext")
    allowed = gpucrypt(*as_text, "--allow-formulas", stdin=table(ROWS))
    assert allowed.lines[1:] == ["0,first,", '1,"",', "2,=1+1,"]

    ids = ["-5", "+1.5e3", "@a", "-a", "\tb", "\u003d1"]
    records = [{"id": name, "base": 2} for name in ids]
    rows = rows_of(gpucrypt(*CUBE, "--output-format", "csv", stdin=records, status=1))[1:]
    assert [row[:2] for row in rows] == [["-5", "8"], ["+1.5e3", "8"], *[["", ""]] * 4]


def test_json_is_renamed_and_kept_too():
    records = [{"row": 1, "n": 2, "base": "x", "tags": ["a", 1.50]}, {"row": 2, "n": "?"}]
    flags = [*CUBE, "--field", "base=n", "--field", "id=row", "--field", "result=cube"]
    first, second = gpucrypt(*flags, "--keep", "tags", stdin=records, status=1).results
    assert first == {"row": 1, "tags": ["a", 1.5], "cube": "8"}
    assert list(second) == ["row", "error"]
    rows = rows_of(gpucrypt(*flags, "--keep", "all", "--output-format", "csv", stdin=records, status=1))
    assert rows[:2] == [["row", "n", "base", "tags", "cube", "error"], ["1", "2", "x", '["a", 1.5]', "8", ""]]


def test_tables_chain_and_a_failure_stays_one():
    points = gpucrypt(
        "ecmul", "--curve", "P-256", "--keep", "all", stdin="k,scalar\n3,2\n3,0\n3,?\n", status=1
    )
    again = ["ecmul", "--curve", "P-256", "--field", "scalar=k", "--output-format", "jsonl"]
    first, infinity, failed = gpucrypt(*again, stdin=points.stdout, status=1).results
    assert first == gpucrypt("ecmul", "--curve", "P-256", stdin="6").results[0]
    assert (infinity["error"]["code"], failed["error"]["code"]) == ("bad_point", "missing_field")


def test_claims_and_verdicts_in_cells():
    token = rows_of(
        gpucrypt("jwt-sign", "--key", P256, stdin='id,claims\n1,"{""sub"": ""a""}"\n2,{\n', status=1)
    )
    assert (
        token[1][1] == gpucrypt("jwt-sign", "--key", P256, "--raw", stdin=[{"claims": {"sub": "a"}}]).lines[0]
    )
    assert token[2][2].startswith("bad_json: claims")
    signed = f"text;signature\na;{signature_of('a')}\nb;{signature_of('a')}\n"
    assert gpucrypt("verify", "--key", P256, stdin=signed, status=1).lines == [
        "valid;error",
        "true;",
        "false;",
    ]


@pytest.fixture
def long_table(tmp_path):
    rows = [[i, "?" if i % 500 == 7 else i, f"a\n{i},5\n" if i % 3 else ""] for i in range(3000)]
    (tmp_path / "in.csv").write_text(table([["id", "base", "note"], *rows]))
    return [*CUBE, "--keep", "all", tmp_path / "in.csv"]


@pytest.mark.parametrize("size", [10, 5000, 40_001])
def test_a_table_resumes(long_table, tmp_path, size):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (max(size, 300),) * 2)

    job = [*long_table, "-o", tmp_path / "out.csv", "--batch-size", 50]
    gpucrypt(*job, status=2, preexec_fn=limit)
    with open(tmp_path / "out.csv.partial", "r+b") as partial:
        partial.truncate(size)
    assert "another command" in gpucrypt(*job, "--resume", "--keep", "id", status=2).stderr
    report = json.loads(gpucrypt(*job, "--resume", "--report", "-", status=1).stdout)
    assert (tmp_path / "out.csv").read_bytes() == gpucrypt(*long_table, status=1).stdout
    assert (report["items"], report["failed"], report["resumed"] > 0) == (3000, 6, size > 10)


def test_shards_of_a_table_add_up(long_table):
    parts = [gpucrypt(*long_table, "--shard", f"{i}/7", status=None).stdout for i in range(7)]
    assert b"".join(parts) == gpucrypt(*long_table, status=1).stdout


def test_a_job_file_reads_a_table(tmp_path):
    (tmp_path / "in.csv").write_text("n;m\n2;5\n")
    options = {"exponent": 3, "field": ["base=n", "modulus=m"], "keep": "all"}
    job = {"version": 1, "command": "modexp", "options": options, "input": "in.csv"}
    (tmp_path / "job.json").write_text(json.dumps(job))
    assert gpucrypt("run", tmp_path / "job.json").lines == ["n;m;result;error", "2;5;0x3;"]
