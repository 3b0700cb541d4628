"""What is taken for a table, a title or a field, and what the user is told when that is in doubt."""

import json
import subprocess
import time

import pytest
from conftest import BINARY, SAMPLES, gpucrypt

CUBE = ["modexp", "--exponent", "3", "--modulus", "1000003", "--decimal"]
SIGN = ["sign", "--key", SAMPLES / "keys/ed25519.pem"]
ECMUL = ["ecmul", "--curve", "P-256", "--encoding", "hex"]


@pytest.mark.parametrize("above", [b"5\n6\n", b"Connecting to db\nRunning query\n"])
def test_a_json_record_is_no_header(above):
    done = gpucrypt(*CUBE, stdin=above + b'{"id":1,"base":3}\n', status=int(above[0] != ord("5")))
    assert len(done.results) == 3 and done.results[2] == {"id": 1, "result": "27"}


def test_a_header_with_an_unnamed_column_is_no_title():
    assert "--field" in gpucrypt(*SIGN, stdin=b",body,kind\n0,hello,text\n1,world,image\n", status=2).stderr


def test_titles_that_could_be_values_are_not_dropped_silently():
    table = b"5\nid,base\n1,2\n"
    assert "line 1: this could be a record" in gpucrypt(*CUBE, stdin=table, status=2).stderr
    assert gpucrypt(*CUBE, "--input-format", "csv", stdin=table).lines == ["id,result,error", "1,8,"]


@pytest.mark.parametrize(
    "table", [b"guid,k\n{6B29FC40-CA47},5\n", b"[Internal] keys\nguid,k\na,5\n", b'"a\rb",k\n1,5\n']
)
def test_tables_that_look_like_something_else(table):
    assert gpucrypt(*CUBE, "--field", "base=k", stdin=table).stdout == b"result,error\n125,\n"


@pytest.mark.parametrize("opening", [b"sep=;\n", b"Keys of 2026\n"])
def test_a_pause_after_the_first_line(opening):
    with subprocess.Popen([BINARY, *CUBE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as job:
        job.stdin.write(opening)
        time.sleep(0.1)
        assert job.communicate(b"id;base\n1;5\n")[0] == b"id;result;error\n1;125;\n"


def test_a_separator_for_the_output_alone():
    done = gpucrypt(*CUBE, "--output-format", "csv", "--separator", ";", stdin=b"5\n6\n")
    assert done.stdout == b"result;error\n125;\n216;\n"


def test_a_name_for_both_an_input_and_a_result():
    renamed = [*ECMUL, "--field", "point=product"]
    assert "no column 'product'" in gpucrypt(*renamed, stdin=b"id,scalar\n1,1\n", status=2).stderr
    flags = ["--field", "point=", "--point-format", "compressed"]
    assert gpucrypt(*renamed, *flags, stdin=b"id,scalar\n1,1\n").lines[0] == "id,product,infinity,error"


def test_a_name_that_no_json_record_has():
    done = gpucrypt(*CUBE, "--keep", "b,note", stdin=[{"base": 1}, {"base": 2, "note": "a"}])
    assert "no record has 'b'" in done.stderr and "'note'" not in done.stderr


def test_a_table_without_a_header():
    rows = b"7;2\n8;3\n"
    assert gpucrypt(*CUBE, "--columns", "id,base", stdin=rows).lines == ["id;result;error", "7;8;", "8;27;"]
    assert "3 names" in gpucrypt(*CUBE, "--columns", "id,base,note", stdin=rows, status=2).stderr


def test_the_quotes_of_mysql_are_named():
    assert "ESCAPED BY" in gpucrypt(*SIGN, stdin=b'id,text\n1,"a \\"b\\" c"\n', status=1).lines[1]


def test_a_header_has_the_limit_of_a_row_and_a_message_stays_short():
    refusal = gpucrypt(*CUBE, "--input-format", "csv", stdin=b"base," + b"x" * 2**24 + b"\n1,2\n", status=2)
    assert "16 MiB" in refusal.stderr
    many = ",".join(["base", *(f"column{i}" for i in range(9999))])
    assert len(gpucrypt(*CUBE, "--keep", "absent", stdin=many + "\n", status=2).stderr) < 4000


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("o.csv", "id,result,error\n1,8,\n"),
        ("o.TSV", "id\tresult\terror\n1\t8\t\n"),
        ("o.jsonl", '{"id":"1","result":"8"}\n'),
    ],
)
@pytest.mark.parametrize("records", [[{"id": "1", "base": 2}], "id,base\n1,2"])
def test_the_name_of_the_output_gives_its_format(tmp_path, name, text, records):
    gpucrypt(*CUBE, "-o", tmp_path / name, stdin=records)
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize("name", ["o.parquet", "o.xlsx"])
def test_an_output_is_not_named_for_a_format_that_it_lacks(tmp_path, name):
    assert "writes no ." in gpucrypt(*CUBE, "-o", tmp_path / name, stdin="2", status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_field_can_be_left_unread():
    job = [*SIGN, "--field", "text=body", "--field", "file=", "--field", "key=", "--output-format", "jsonl"]
    done = gpucrypt(*job, stdin=b",key,file,body\n0,abc,a.txt,hi\n")
    assert done.results == gpucrypt(*SIGN, stdin=[{"text": "hi"}]).results


def test_a_column_of_the_users_own_errors():
    job, table = [*CUBE, "--keep", "all"], b"error,base\nmine,5\n"
    assert "--field error=" in gpucrypt(*job, stdin=table, status=2).stderr
    assert gpucrypt(*job, "--field", "error=fault", stdin=table).stdout.endswith(b"mine,5,125,\n")


def test_members_that_differ_in_case_share_no_column():
    record = json.dumps({"base": 5, "Name": "a", "name": "b"}).encode()
    assert (
        b"given twice"
        in gpucrypt(*CUBE, "--keep", "all", "--output-format", "csv", stdin=record, status=1).stdout
    )
