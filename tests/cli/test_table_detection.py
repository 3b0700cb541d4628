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
    assert "above its header" in gpucrypt(*CUBE, stdin=table).stderr
    assert gpucrypt(*CUBE, "--input-format", "csv", stdin=table).stderr == ""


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
    assert "no 'product'" in gpucrypt(*renamed, stdin=b"scalar,point\n1,00\n", status=2).stderr
    assert "no record has 'product'" in gpucrypt(*renamed, stdin=b"id,scalar\n1,1\n").stderr


def test_a_name_that_no_json_record_has():
    job = [*CUBE, "--base", 2, "--field", "base=b", "--keep", "note"]
    warnings = gpucrypt(*job, stdin=[{"id": 1}, {"note": "a"}]).stderr
    assert "no record has 'b'" in warnings and "'note'" not in warnings


def test_a_field_can_be_left_unread():
    job = [*SIGN, "--field", "text=body", "--field", "file=", "--field", "key=", "--output-format", "jsonl"]
    done = gpucrypt(*job, stdin=b",key,file,body\n0,abc,a.txt,hi\n")
    assert done.results == gpucrypt(*SIGN, stdin=[{"text": "hi"}]).results


def test_a_column_of_the_users_own_errors():
    job, table = [*CUBE, "--keep", "all"], b"error,base\nmine,5\n"
    assert "--field error=" in gpucrypt(*job, stdin=table).stderr
    assert gpucrypt(*job, "--field", "error=fault", stdin=table).stdout.endswith(b"mine,5,125,\n")


def test_members_that_differ_in_case_share_no_column():
    record = json.dumps({"base": 5, "Name": "a", "name": "b"}).encode()
    assert (
        b"given twice"
        in gpucrypt(*CUBE, "--keep", "all", "--output-format", "csv", stdin=record, status=1).stdout
    )
