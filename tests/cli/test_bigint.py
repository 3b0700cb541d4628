"""bigint, judged by Python's integers."""

import json
import math
import random

import pytest
from conftest import gpucrypt


def montmul(a, b, m):
    return a * b * pow(2, -32 * -(-m.bit_length() // 32), m) % m


EXPECTED = {
    "add": lambda a, b, m: a + b,
    "sub": lambda a, b, m: a - b,
    "mul": lambda a, b, m: a * b,
    "divmod": lambda a, b, m: divmod(a, b) if b else "out_of_range",
    "cmp": lambda a, b, m: (a > b) - (a < b),
    "modadd": lambda a, b, m: (a + b) % m,
    "modsub": lambda a, b, m: (a - b) % m,
    "modmul": lambda a, b, m: a * b % m,
    "modinv": lambda a, b, m: pow(a, -1, m) if math.gcd(a, m) == 1 else "not_invertible",
    "montmul": lambda a, b, m: montmul(a, b, m) if m % 2 else "not_invertible",
}


def value_of(result):
    if "error" in result:
        return result["error"]["code"]
    if "remainder" in result:
        return int(result["result"], 16), int(result["remainder"], 16)
    return result["result"] if isinstance(result["result"], int) else int(result["result"], 16)


def check(op, cases, *flags):
    expected = [EXPECTED[op](*case) for case in cases]
    records = [{"a": hex(a), "b": hex(b), "modulus": hex(m)} for a, b, m in cases]
    failed = any(isinstance(value, str) for value in expected)
    results = gpucrypt("bigint", op, *flags, stdin=records, status=int(failed)).results
    assert len(results) == len(cases)
    wrong = [i for i, result in enumerate(results) if value_of(result) != expected[i]]
    assert wrong == []


def hostile(rng, bits):
    """Random, or runs of ones and zeros that make carries travel."""
    if rng.random() < 0.4:
        return rng.getrandbits(bits)
    edges = sorted(
        rng.choice([0, bits, rng.randint(0, bits), rng.randint(0, bits) // 32 * 32]) for _ in range(4)
    )
    return ((1 << edges[3]) - (1 << edges[2])) | ((1 << edges[1]) - (1 << edges[0]))


@pytest.fixture(params=["library", "host", "gpu"])
def kernel_flags(request):
    if request.param == "gpu":
        request.getfixturevalue("gpu")
    device = "gpu" if request.param == "gpu" else "cpu"
    return ["--device", device, "--arith", "gmp" if request.param == "library" else "limbs"]


@pytest.mark.parametrize("op", EXPECTED)
def test_every_small_case(op, kernel_flags):
    check(op, [(a, b, m) for a in range(10) for b in range(4) for m in range(1, 10)], *kernel_flags)


@pytest.mark.parametrize("op", EXPECTED)
def test_mixed_sizes(op, kernel_flags):
    rng = random.Random(op)
    cases = []
    for bits, count in [(64, 60), (256, 60), (384, 40), (1000, 30), (3072, 8), (8192, 2), (8193, 2)]:
        cases += [(hostile(rng, bits), hostile(rng, bits), hostile(rng, bits) or 1) for _ in range(count)]
        ones = (1 << bits) - 1
        cases += [(ones, ones, ones), (ones, 1, ones - 1), (ones - 1, ones, ones)]
    check(op, cases, *kernel_flags)


@pytest.mark.parametrize("op", EXPECTED)
def test_the_longest_operands(op, kernel_flags):
    rng = random.Random(op)
    ones = (1 << 65536) - 1
    check(op, [(1 << 65535 | rng.getrandbits(65535), ones >> 7, ones)], *kernel_flags)


def test_inverses_whose_quotients_are_all_small_or_all_large(kernel_flags):
    cases = []
    for quotient in (1, 2**31, 2**32 - 1, 2**32, 2**62, 2**100):
        a, m = 1, 1
        while m.bit_length() < 900:
            a, m = m, quotient * m + a
        cases += [(a, 0, m), (m, 0, a), (3 * a, 0, 3 * m)]
    check("modinv", cases, *kernel_flags)


@pytest.mark.parametrize("op", ["modmul", "montmul"])
@pytest.mark.parametrize("arith", ["fios", "cios", "sos"])
def test_the_montgomery_multipliers(device, op, arith, tmp_path):
    rng = random.Random(arith)
    cases = []
    for bits in [1, 33, 160, 192, 224, 256, 257, 384] + (
        [] if arith == "fios" else [521, 1024, 1500, 2048, 8192]
    ):
        for m in (hostile(rng, bits) | 1 << bits - 1 | 1, (1 << bits) - 1, 1 << bits - 1 | 1):
            cases += [(m - 1, m - 1, m), (hostile(rng, bits) % m, rng.randrange(m), m)]
    check(op, cases, "--device", device, "--arith", arith, "--report", tmp_path / "report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["arith"], report["items_on_cpu"]) == (arith, len(cases) if device == "cpu" else 0)


def test_results_as_people_read_them():
    def answer(op, *flags, **record):
        return gpucrypt("bigint", op, *flags, stdin=[record]).lines

    assert answer("sub", a=1, b=17) == ['{"result":"-0x10"}']
    assert answer("sub", "--decimal", a=5, b=5) == ['{"result":"0"}']
    assert answer("cmp", a=1, b=17) == ['{"result":-1}']
    assert answer("divmod", "--raw", "--decimal", a=17, b=5) == ["3 2"]
    assert gpucrypt("bigint", "modinv", "--modulus", "11", "--raw", stdin="2\n10\n").lines == ["0x6", "0xa"]


def test_bad_records_fail_alone():
    records = [{"a": 1, "b": 2, "modulus": 0}, {"a": 1, "b": 2}, {"a": hex(2**65536), "b": 2, "modulus": 5}]
    *failures, last = gpucrypt(
        "bigint", "modadd", stdin=[*records, {"a": 4, "b": 2, "modulus": 5}], status=1
    ).results
    assert [value_of(failure) for failure in failures] == ["out_of_range", "missing_field", "limit_exceeded"]
    assert value_of(last) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pow"], "is one of add, sub"),
        (["add", "--modulus", "7"], "--modulus goes with"),
        (["montmul", "--modulus", "8"], "must be odd"),
        (["add", "--arith", "fios"], "--kernel carry-scan"),
    ],
)
def test_bad_options_stop_the_job(arguments, message):
    assert message in gpucrypt("bigint", *arguments, status=2).stderr
