"""paillier sum and --fraction-bits, judged by Python's integers and fractions."""

import json
import math
import random
from fractions import Fraction

import pytest
from conftest import error_codes, gpucrypt
from key_forms import seeded_primes
from test_paillier import Key


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return Key(tmp_path_factory.mktemp("paillier") / "small.json", *seeded_primes([512, 512], 65537))


def paillier(key, operation, *flags, **options):
    return gpucrypt("paillier", operation, "--key", key.path, *flags, **options)


def cheap(key, value):
    """With the nonce 1."""
    return (1 + value * key.n) % key.square


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_groups_come_in_order_of_first_appearance_whatever_the_blocks(key, tmp_path, device, form):
    draw = random.Random(1)
    groups = [f"g{draw.randrange(1 + i // 20)}" for i in range(4000)]
    terms = [draw.randrange(key.n, key.square) for _ in groups]
    expected = {}
    for group, term in zip(groups, terms, strict=True):
        expected[group] = expected.get(group, 1) * term % key.square
    line = "{},{:#x}\n" if form == "csv" else '{{"group":"{}","ciphertext":"{:#x}"}}\n'
    path = tmp_path / "terms"
    path.write_text("group,ciphertext\n" * (form == "csv") + "".join(map(line.format, groups, terms)))
    for blocks in ([], ["--batch-size", 97]):
        flags = ["--intermediate", "--output-format", "jsonl", "-j", 4, "--device", device, *blocks]
        totals = paillier(key, "sum", path, *flags).results
        assert [(each["group"], int(each["ciphertext"], 16)) for each in totals] == list(expected.items())


def test_a_sum_of_bare_values_is_fresh_and_reported(key, tmp_path, device):
    terms = "".join(f"{cheap(key, value)}\n" for value in (5, -7, 100))
    [first] = paillier(key, "sum", "--device", device, "--report", tmp_path / "report", stdin=terms).results
    report = json.loads((tmp_path / "report").read_text())
    [second] = paillier(key, "sum", stdin=terms).results
    assert list(first) == ["ciphertext"] and first != second
    assert paillier(key, "decrypt", "--decimal", "--raw", stdin=[first, second]).lines == ["98", "98"]
    assert (report["items"], report["failed"], report["device"]["kind"]) == (3, 0, device)
    assert paillier(key, "sum").stdout == b""


def test_a_group_is_any_text_and_an_integer_is_its_digits(key):
    groups = [7, "7", "07", "", "é\n", None, -1, "-1", 7]
    records = [{"group": group, "ciphertext": cheap(key, 2**i)} for i, group in enumerate(groups)]
    totals = paillier(key, "sum", stdin=[*records, {"ciphertext": cheap(key, 512)}]).stdout
    assert paillier(key, "decrypt", "--keep", "group", "--decimal", stdin=totals).results == [
        {"group": "7", "value": "259"},
        {"group": "07", "value": "4"},
        {"group": "", "value": "8"},
        {"group": "é\n", "value": "16"},
        {"value": "544"},
        {"group": "-1", "value": "192"},
    ]


def test_a_table_keeps_its_names_and_its_separator(key):
    rows = [("north", 1), ('"so;uth"', 2), ("", 4), ("north", 8), ("NULL", 16)]
    table = "id;region;sealed\r\n" + "".join(f"1;{name};{cheap(key, value)}\r\n" for name, value in rows)
    names = ["--field", "group=region", "--field", "ciphertext=sealed"]
    assert paillier(key, "sum", *names, "--intermediate", "--decimal", stdin=table).lines == [
        "region;sealed;error",
        f"north;{cheap(key, 9)};",
        f'"so;uth";{cheap(key, 2)};',
        f";{cheap(key, 20)};",
    ]


def test_no_total_is_lost_to_a_group_that_looks_like_a_formula(key, tmp_path):
    groups, term, flags = ["a", "@home", "-A", "-", "=1"], cheap(key, 1), ["--intermediate", "--decimal"]
    expected = ["group,ciphertext,error", *(f"{group},{term}," for group in groups)]
    table = "group,ciphertext\n" + "".join(f"{group},{term}\n" for group in groups)
    assert paillier(key, "sum", *flags, stdin=table).lines == expected

    records, output = [{"group": group, "ciphertext": term} for group in groups], tmp_path / "totals.csv"
    assert "--allow-formulas" in paillier(key, "sum", "-o", output, stdin=records, status=1).stderr
    assert list(tmp_path.iterdir()) == []
    paillier(key, "sum", *flags, "--allow-formulas", "-o", output, stdin=records)
    assert output.read_text().splitlines() == expected


def test_groups_stay_apart_when_a_table_of_totals_is_summed_again(key):
    groups, flags = ["a", " a", "a\t", "", " ", None, "NULL", '"a"'], ["--intermediate", "--decimal"]
    records = [{"group": group, "ciphertext": cheap(key, 2**i)} for i, group in enumerate(groups)]
    table = paillier(key, "sum", *flags, "--output-format", "csv", stdin=records).stdout
    assert paillier(key, "sum", *flags, stdin=table).stdout == table
    padded = table + f" a ,{cheap(key, 256)},\n".encode()
    totals = paillier(key, "sum", *flags, "--output-format", "jsonl", stdin=padded).results
    assert [each.get("group") for each in totals] == groups
    assert int(totals[0]["ciphertext"]) == cheap(key, 257)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"ciphertext": 5}, "must be from n to"),
        ({"ciphertext": None}, "ciphertext: missing"),
        ({"group": 1.0}, "a string or an integer"),
        ({"key": "other"}, "no key has this name"),
        ({"e": -32}, "--field e="),
    ],
)
def test_a_failed_record_stops_a_sum_and_leaves_no_total(key, tmp_path, device, bad, cause):
    records = [{"group": "a", "key": "small", "ciphertext": cheap(key, 1)}] * 300
    records[211] = records[211] | bad
    output = tmp_path / "totals.jsonl"
    output.write_text("earlier")
    run = paillier(key, "sum", "-o", output, "--batch-size", 50, "--device", device, stdin=records, status=1)
    assert "line 212: " in run.stderr and cause in run.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_binary_records_and_shards_are_summed(key, tmp_path):
    terms = [cheap(key, value) for value in range(1, 101)]
    path = tmp_path / "terms"
    path.write_bytes(b"".join(term.to_bytes(256, "big") for term in terms))
    flags = ["--input-format", "binary", "--intermediate"]
    parts = b"".join(paillier(key, "sum", path, *flags, "--shard", f"{i}/3").stdout for i in range(3))
    assert paillier(key, "sum", *flags, stdin=parts).stdout == (math.prod(terms) % key.square).to_bytes(
        256, "big"
    )


def test_what_a_sum_cannot_do(key, tmp_path):
    records = [{"group": "a", "ciphertext": cheap(key, 1)}]
    for flags, cause in [
        (["--output-format", "binary"], "no room for a group"),
        (["--keep", "all"], "none to copy from"),
        (["--resume", "-o", tmp_path / "out"], "without --resume"),
    ]:
        assert cause in paillier(key, "sum", *flags, stdin=records, status=2).stderr


@pytest.mark.parametrize("bits", [0, 1, 32, 200])
def test_fractions_round_to_the_nearest_multiple_and_come_back_exactly(key, device, bits):
    draw = random.Random(bits)
    texts = "0 -0.0 1 +2.50 0.5 1.5 -2.5 .25 0.75 5. 1e3 1.5E+2 -3e-7 0.1 1e-400"
    texts += " 123456789012345678901234567890.123"
    texts = texts.split() + [repr(draw.uniform(-1, 1) * 10 ** draw.randrange(-30, 30)) for _ in range(20)]
    units = [round(Fraction(text) * 2**bits) for text in texts]
    flags = ["--fraction-bits", bits, "--device", device]
    sealed = paillier(key, "encrypt", *flags, stdin="\n".join(texts)).stdout
    assert paillier(key, "decrypt", "--decimal", "--raw", stdin=sealed).lines == list(map(str, units))
    opened = paillier(key, "decrypt", *flags, "--raw", stdin=sealed).lines
    assert [Fraction(text) * 2**bits for text in opened] == units
    assert opened[:3] == ["0", "0", "1"] and not any("." in text and text.endswith("0") for text in opened)


def test_fractions_in_each_format_are_summed(key):
    flags = ["--fraction-bits", 8]
    for records in (
        '{"value":1}\n{"value":2}\n{"value":-0.125e1}\n{"value":"0x10"}\n',
        json.dumps([1, 2, -1.25, "16"], indent=1),
        "\ufeffid,value\r\na,1\r\nb, 2.0\r\nc,-1.25\r\nd,1.6E+01\r\n",
    ):
        total = paillier(key, "sum", stdin=paillier(key, "encrypt", *flags, stdin=records).stdout).stdout
        assert paillier(key, "decrypt", *flags, "--raw", stdin=total).lines == ["17.75"]


def test_fractions_that_fail(key):
    cases = {
        "out_of_range": ["inf", "-Infinity", "NaN", "1e400", "1e99999999999999999999"],
        "bad_integer": ["1,5", "1.2.3", "e5", "1e", "-", ".", "1 000", "0x1.8"],
        "limit_exceeded": ["0." + "3" * 30_000],
    }
    records = [{"value": text} for texts in cases.values() for text in texts]
    run = paillier(key, "encrypt", "--fraction-bits", 16, stdin=records, status=1)
    assert error_codes(run) == [code for code, texts in cases.items() for _ in texts]
    for operation, flags, cause in [
        ("mul", [8], "factors of mul are integers"),
        ("encrypt", [513], "from 0 to 512"),
        ("encrypt", [8, "--input-format", "binary"], "binary records hold integers"),
        ("decrypt", [8, "--output-format", "binary"], "--fraction-bits gives decimal text"),
    ]:
        assert cause in paillier(key, operation, "--fraction-bits", *flags, status=2).stderr
