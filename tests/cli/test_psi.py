"""psi finds what a plain intersection does, in tables as people have them."""

import base64
import csv
import gzip
import hashlib
import io
import json
import random
import unicodedata

import pytest
from conftest import gpucrypt, jsonl
from psi_files import Envelope, Party, exchange_answers

NAMES = ["ann", "Jürgen.Straße", "ΟΔΥΣΣΕΥΣ", 'o\'neil, "jr"', "ﬁona", "한글", "İpek", "two\nlines"]


def normal(text):
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.strip()).casefold())


def untidy(numbers, rows, rng):
    """Addresses in any case and form, some twice and some missing."""
    for number in rng.choices(numbers, k=rows):
        text = f"{NAMES[number % len(NAMES)]}{number}@example.com"
        text = unicodedata.normalize(
            rng.choice(["NFC", "NFD"]), rng.choice([text, text.upper(), text.lower()])
        )
        yield (
            ""
            if rng.random() < 0.05
            else rng.choice(["", " ", "\xa0"]) + text + rng.choice(["", "\t", "\u3000"])
        )


def test_two_untidy_tables_give_their_plain_intersection(tmp_path, device):
    rng = random.Random(30)
    ours, theirs = list(untidy(range(700), 1500, rng)), list(untidy(range(500, 1100), 900, rng))
    shared = ({normal(text) for text in ours} & {normal(text) for text in theirs}) - {""}
    rows = [[str(row), text, f"note; {row}"] for row, text in enumerate(ours)]
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=";").writerows([["id", "E-Mail", "note"], *rows])
    records = [{"n": [row], "mail": text or None} for row, text in enumerate(theirs)]
    shop = Party(tmp_path / "shop.csv", "\ufeff" + sheet.getvalue(), device)
    news = Party(tmp_path / "news.jsonl", jsonl(records), device)

    summary = shop.offers("--column", "e-mail").stderr
    assert f"1500 rows, {ours.count('')} with a missing identifier" in summary
    news.offers("--column", "mail")
    assert Envelope.read(shop.offer).count == len({normal(text) for text in ours} - {""})
    exchange_answers(shop, news)

    def table(*options):
        text = shop.run("match", news.answer, *options).stdout.decode()
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=";"))

    expected = [["id", "E-Mail", "note"], *(row for row in rows if normal(row[1]) in shared)]
    assert len(shared) > 100
    assert table("--keep", "all") == expected
    assert table("--keep", "note") == [row[1:] for row in expected]
    assert table() == [row[1:2] for row in expected]
    found = [record for record in records if normal(record["mail"] or "") in shared]
    assert news.run("match", shop.answer, "--keep", "n").results == found
    assert news.run("match", shop.answer).results == [{"mail": record["mail"]} for record in found]
    assert shop.run("match", news.answer, "--count").lines == [str(len(shared))]


def shared_text(folder, name, contents, options, others, *common):
    one, other = Party(folder / name, contents), Party(folder / "other", "\n".join(others))
    one.offers(*options, *common)
    other.offers(*common)
    exchange_answers(one, other)
    return one.run("match", other.answer).stdout.decode()


@pytest.mark.parametrize(
    ("contents", "options", "expected"),
    [
        ("a\r\n\r\nB \r\nc", "", "B \nc\n"),
        ("a\rb\rc\r", "", "b\nc\n"),
        ("a\r\nb\r\n".encode("utf-16"), "", "b\n"),
        ("\ufeffa\n\ufeffb\n", "", "\ufeffb\n"),
        ('"a"\n"b"\nNULL\n\\N\n"NULL"\n', "", '"b"\n"NULL"\n'),
        ("{b}\n[c]\n7\n007\n", "", "7\n"),
        ("x,y\nb,c\n", "--input-format lines", "x,y\n"),
        ('My customers\n\nn\tid\n1\tb\n2\tNULL\n3\t \\N\n4\t"NULL"\n', "--column id", 'id\nb\n"NULL"\n'),
        ("1|a\n2|b\n", "--column k --columns n,k --separator |", "k\nb\n"),
        ("error,key,hash\nbad_record: x,b,y\n", "--column key", "key\nb\n"),
        (
            '{"k": 7}\n{"k": "\\u0062"}\n{"K": "c"}\n{"k": null}\n{}',
            "--column k",
            '{"k":7}\n{"k":"\\u0062"}\n{"K":"c"}\n',
        ),
        (json.dumps([{"k": "a"}, {"k": "c"}], indent=2), "--column k", '{"k":"c"}\n'),
        ("a\n" + "é" * 100_000, "", "é" * 100_000 + "\n"),
    ],
    ids=range(13),
)
def test_each_way_to_save_a_list(tmp_path, contents, options, expected):
    others = ["b", "c", "7", "x,y", '"null"', '"\\N"', "E\u0301" * 100_000]
    assert shared_text(tmp_path, "list", contents, options.split(), others) == expected


def test_doubtful_words_in_quotes_and_their_neighbours_are_text(tmp_path):
    cells = ['"NA"', '"None"', '"2.0"', "Nan", "100", "0", ".0", "1.50", "10.0.0.0", "v1.0", "=1"]
    table = "k\n" + "".join(f"{cell}\n" for cell in cells)
    assert shared_text(tmp_path, "t.csv", table, ["--column", "k"], cells) == table


def test_without_normalizing_only_equal_text_matches(tmp_path):
    table, others = "k\nAb\nab\n ab\nNULL\né\n", ["ab", "NULL", "e\u0301"]
    assert (
        shared_text(tmp_path, "t.csv", table, ["--column", "k"], others, "--normalize", "none") == "k\nab\n"
    )


def test_many_rows_keep_their_order_and_lines_on_many_threads(tmp_path):
    lines = [f"user{row * 7919 % 301}" if row % 1000 else "" for row in range(150_000)]
    expected = [line for line in lines if line in ("user5", "user300")]
    assert (
        shared_text(tmp_path, "list", "\n".join(lines), [], ["user5", "x", "user300"], "-j", 5).split()
        == expected
    )

    lines[120_000] = lines[140_000] = "1.79012E+18"
    rounded = Party(tmp_path / "rounded", "\n".join(lines))
    assert "line 120001: identifier: a spreadsheet has rounded" in rounded.refusal(
        "offer", rounded.table, "-j", 5
    )


@pytest.mark.parametrize(
    ("name", "contents", "options", "cause"),
    [
        ("t.csv", "n,k\n1,a\n2,1.79012E+18\n", "--column k", "line 3: identifier: a spreadsheet has rounded"),
        (
            "t.csv",
            'n;k\n2;"1,79012E+18"\n',
            "--column k --normalize none",
            "line 2: identifier: a spreadsheet",
        ),
        ("t.csv", "n,k\nDoe, Ann,a\n", "--column k", "line 2: record: 3 cells, but the header has 2"),
        ("t.csv", "n,k\n1,a\nn,k\n", "--column k", "line 3: record: repeats the header"),
        ("t.csv", "n,k\n1,a\n", "--column mail", "no header row with a column 'mail'; check --column"),
        ("t.csv", "k,K\n1,a\n", "--column k", "two columns"),
        ("t.csv", "k\n1\n", "", "looks like a table; give --column"),
        ("t", "n;k\n1;a\n", "", "looks like a table; give --column"),
        ("t", '{"k":"a"}\n', "", "looks like a table; give --column"),
        ("t", "n,k\n1,a\n", "--input-format csv", "needs --column"),
        ("t", '{"k":"a"}\n{"k":1.79012e18}\n', "--column k", "line 2: identifier: a number with a fraction"),
        ("t", '{"k":"a"}\n{"k":["b"]}\n', "--column k", "line 2: identifier: must be a string"),
        ("t", '{"k":"a","k":"b"}\n', "--column k", "line 1: identifier: given twice"),
        ("t", '{"k":"a"}\n{"k":"b",}\n', "--column k", "line 2: record: not valid JSON"),
        ("t", '{"k":"a"}\n', "--column mail", "has no identifier; check --column"),
        ("t", "a\nJürgen\n".encode("latin-1"), "", "line 2: identifier: not UTF-8"),
        ("t", "a\nJürgen\n".encode("latin-1"), "--normalize none", "line 2: identifier: not UTF-8"),
        ("t", "a\nb\rc\n", "", "line 2: identifier: the file mixes"),
        ("t", b"PK\x03\x04 and so on", "", "save it as CSV"),
        *(
            (
                "t.csv",
                f"n,k\n1,a\n2, {word}\n",
                "--column k",
                f"line 3: identifier: {word} may stand for a missing",
            )
            for word in ("NA", "None", "nan", "null", "#N/A")
        ),
        ("t", "a\nNaN\n", "--normalize none", "put it in double quotes"),
        (
            "t.csv",
            "n,k\n1,\n2,5551234567.0\n",
            "--column k",
            "line 3: identifier: an integer has been written",
        ),
        ("t.csv", "n;k\n2;-50,00\n", "--column k", "line 2: identifier: an integer has been written"),
        ("t", "5551234567.0\n", "", "line 1: identifier: an integer has been written"),
        ("t.csv", 'n,k\n1,="5551234567"\n', "--column k", 'line 2: identifier: ="..." is a spreadsheet'),
        ("t.csv", 'n,k\n1,"=""007"""\n', "--column k", 'line 2: identifier: ="..." is a spreadsheet'),
        ("t.csv.gz", gzip.compress(b"k\na\n", mtime=0), "--column k", "gzip; unpack it into a file first"),
        ("t.gz", gzip.compress(b"a\n", mtime=0), "", "gzip; unpack it into a file first"),
        ("t", "", "", "has no identifier"),
        ("t", "\nNULL\n", "", "has no identifier"),
        ("t", "a\n", "--count", "--count goes with 'psi match'"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(tmp_path, name, contents, options, cause):
    party = Party(tmp_path / name, contents)
    assert cause in party.refusal("offer", party.table, *options.split())


def test_a_party_made_from_the_manual_can_take_part(tmp_path, device):
    """Its secret is 1, so it also sees the order of our offer."""
    texts = [f"@[`{{az~{number}".ljust(number + 20, "z") for number in range(40)]
    party = Party(tmp_path / "list", "\n".join(texts).upper(), device)
    party.offers()
    offer = Envelope.read(party.offer)
    assert (offer.version, offer.normalized, offer.count, offer.answered) == (1, 1, 40, bytes(16))

    digests = [hashlib.sha256(text.encode()).digest()[:16] for text in [*texts[10:], "stranger"]]
    suite = ["--suite", "ristretto255-sha512"]
    hashed = gpucrypt(
        "hash-to-curve", *suite, stdin=[{"message": base64.b64encode(d).decode()} for d in digests]
    )
    points = [base64.b64decode(result["point"]) for result in hashed.results]
    assert not set(points) & set(offer.entries)
    name, halves = b"another's name..", [point[:16] for point in offer.entries]
    party.run("answer", Envelope(offer.magic, 1, 1, 31, name, bytes(16), points).write(tmp_path / "offer"))
    answer = Envelope(b"gpucrypt answer\n", 1, 1, 40, name, offer.sender, halves).write(tmp_path / "answer")
    assert party.run("match", answer).lines == [text.upper() for text in texts[10:]]

    places = [halves.index(entry) for entry in Envelope.read(party.answer).entries[:30]]
    by_digest = [place for _, place in sorted(zip(digests, places, strict=False))]
    assert sorted(places) not in (places, by_digest)
