"""ecmul and ecadd on the named curves, against textbook formulas and the openssl command."""

import hashlib
import json
import random

import pytest
from conftest import SAMPLES, error_codes, gpucrypt, openssl
from curve_oracle import ED25519, P25519, as_point, compressed, from_openssl, multiply, uncompressed

KERNELS = ["auto", "double-and-add", "wnaf", "window", "ladder", "comb", "library"]
P256 = from_openssl("prime256v1")
CURVES = {"P-256": P256, "secp256k1": from_openssl("secp256k1"), "Ed25519": ED25519}


def ecmul(curve, records, *options, status=0):
    return gpucrypt("ecmul", "--curve", curve, "--encoding", "hex", *options, stdin=records, status=status)


def xy(point):
    return {"x": point[0], "y": point[1]}


def little_endian(number):
    return number.to_bytes(32, "little").hex()


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize("kernel", KERNELS)
def test_every_kernel_takes_every_scalar(device, name, kernel, tmp_path):
    if (device, kernel) == ("gpu", "library"):
        pytest.skip("the library runs on the CPU")
    curve, n = CURVES[name], CURVES[name].order
    scalars = [0, 1, 2, n - 2, n - 1, n, n + 1, n + 2, n + 30, 2**256 - 1, 2**256, n << 700, 2**1024 - 1]
    options = ["--kernel", kernel, "--device", device, "--report", tmp_path / "report.json"]
    results = ecmul(name, "\n".join(map(str, scalars)), *options).results
    assert [as_point(result) for result in results] == [multiply(curve, k % n, curve.g) for k in scalars]

    report = json.loads((tmp_path / "report.json").read_text())
    assert report["constant_time"] if kernel == "auto" else report["kernel"] == kernel


@pytest.mark.parametrize(
    ("name", "kernel"), [("P-224", "library"), ("P-256", "library"), ("P-521", "library"), ("P-384", "comb")]
)
def test_the_cpu_leaves_to_openssl_the_curves_that_it_has_tuned(name, kernel, tmp_path):
    ecmul(name, "5", "--device", "cpu", "--report", tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text())["kernel"] == kernel


@pytest.mark.parametrize("name", ["X25519", "Ed25519", "brainpoolP256r1", "opf160-edwards"])
def test_the_cpu_takes_words_where_no_library_is_tuned(name, tmp_path):
    scalars = "".join(f"{k}\n" for k in [0, 1, 2, 2**252 - 1, 3**150, 2**521 - 1])
    report = tmp_path / "report.json"
    results = ecmul(name, scalars, "--device", "cpu", "--report", report).results
    assert results == ecmul(name, scalars, "--kernel", "library").results
    assert json.loads(report.read_text())["arith"] == "words"


@pytest.mark.parametrize(("named", "arith"), [([], "special"), (["--arith", "words"], "words")])
def test_an_algorithm_alone_names_the_code_of_the_gpu(named, arith, tmp_path):
    ecmul("Ed25519", "5", "--kernel", "window", *named, "--device", "cpu", "--report", tmp_path / "report")
    assert json.loads((tmp_path / "report").read_text())["arith"] == arith


def test_words_are_refused_on_a_gpu():
    run = gpucrypt(
        "ecmul", "--curve", "Ed25519", "--arith", "words", "--device", "gpu", stdin="5\n", status=2
    )
    assert "only on the CPU" in run.stderr


def test_records_with_and_without_points_keep_their_order(device):
    rng = random.Random(1)
    points = [multiply(P256, rng.getrandbits(64), P256.g) for _ in range(10)]
    records, expected = [], []
    for i in range(80):
        scalar, point = rng.getrandbits(40), rng.choice(points)
        given = [{}, xy(point), {"point": compressed(point)}, {"point": uncompressed(point)}][i % 4]
        records.append({"scalar": scalar, **given})
        expected.append(multiply(P256, scalar, point if given else P256.g))
    assert [
        as_point(result) for result in ecmul("prime256v1", records, "--device", device).results
    ] == expected


@pytest.mark.parametrize("kernel", ["window", "library"])
def test_a_bad_point_fails_alone(kernel):
    x, y = P256.g
    cases = [
        ({"x": x, "y": y + 1}, "bad_point"),
        ({"x": x + P256.p, "y": y}, "out_of_range"),
        ({"x": P256.p, "y": y}, "out_of_range"),
        ({"x": x}, "missing_field"),
        ({"x": x, "point": compressed(P256.g)}, "bad_record"),
        ({"point": "00"}, "bad_point"),
        ({"point": "02" + "00" * 31 + "01"}, "bad_point"),
        ({"point": "07" + uncompressed(P256.g)[2:]}, "bad_point"),
        ({"point": uncompressed(P256.g)[:-2]}, "bad_length"),
        ({"scalar": 2**1024}, "limit_exceeded"),
        ({"x": x, "y": y}, None),
    ]
    run = ecmul("P-256", [{"scalar": 3} | record for record, _ in cases], "--kernel", kernel, status=1)
    assert error_codes(run) == [code for _, code in cases]
    assert as_point(run.results[-1]) == multiply(P256, 3, P256.g)


def test_the_comb_serves_one_point(device):
    base = multiply(P256, 7, P256.g)
    records = [{"scalar": 5}, {"scalar": 5, **xy(base)}, {"scalar": 5, **xy(P256.g)}]
    for written in (compressed(base), f"{base[0]},{hex(base[1])}"):
        run = ecmul("P-256", records, "--kernel", "comb", "--point", written, "--device", device, status=1)
        assert [as_point(result) for result in run.results[:2]] == [multiply(P256, 35, P256.g)] * 2
        assert "comb serves one point" in run.results[2]["error"]["message"]
    assert "--point" in ecmul("P-256", "1", "--point", "1,1", status=2).stderr


def test_results_have_full_width_in_every_format():
    short = next(k for k in range(1, 999) if multiply(P256, k, P256.g)[0] < 2**248)
    x, y = point = multiply(P256, short, P256.g)
    scalars = f"{short}\n0"
    assert ecmul("P-256", scalars, "--raw").lines == [f"0x{x:064x} 0x{y:064x}", "infinity"]
    assert ecmul("P-256", scalars, "--decimal").results == [{"x": str(x), "y": str(y)}, {"infinity": True}]
    for form, write in {"compressed": compressed, "uncompressed": uncompressed}.items():
        expected = [{"point": write(point)}, {"infinity": True}]
        assert ecmul("P-256", scalars, "--point-format", form).results == expected


def test_ed25519_points_are_those_of_rfc_8032():
    key = SAMPLES / "keys/ed25519.pem"
    seed = openssl("pkey", "-in", key, "-outform", "DER")[-32:]
    public = openssl("pkey", "-in", key, "-pubout", "-outform", "DER")[-32:].hex()
    scalar = int.from_bytes(hashlib.sha512(seed).digest()[:32], "little") & (2**254 - 8) | 2**254
    records = [{"scalar": scalar}, {"scalar": 1, "point": public}]
    assert ecmul("Ed25519", records, "--point-format", "compressed").results == [{"point": public}] * 2

    odd_zero, y_too_large, no_x = (little_endian(n) for n in (1 + 2**255, P25519 + 1, 2))
    run = ecmul(
        "Ed25519", [{"scalar": 1, "point": point} for point in (odd_zero, y_too_large, no_x)], status=1
    )
    assert error_codes(run) == ["bad_point", "out_of_range", "bad_point"]


def test_x25519_is_the_unclamped_twin_of_ed25519_and_takes_any_x(device):
    def x_of(records):
        return [result.get("x") for result in ecmul("X25519", records, "--device", device).results]

    def twin(k):
        y = multiply(ED25519, k, ED25519.g)[1]
        return f"0x{(1 + y) * pow(1 - y, -1, P25519) % P25519:064x}"

    assert x_of(f"1\n7\n{2**255 + 3}\n{ED25519.order}") == [twin(1), twin(7), twin(2**255 + 3), None]
    nine = [{"x": P25519 + 9}, {"point": little_endian(2**255 + 9)}, {"point": little_endian(P25519 + 9)}]
    assert x_of([{"scalar": 7, **given} for given in nine]) == [twin(7)] * 3
    assert x_of([{"scalar": k, "x": 0} for k in (2, 3)]) == [None, "0x" + "0" * 64]
    on_twist = ecmul("X25519", [{"scalar": 2, "x": 2}]).results[0]
    assert int(on_twist["x"], 16) == 9 * pow(8 * (5 + 2 * 486662), -1, P25519) % P25519


@pytest.mark.parametrize("bits", [160, 224])
def test_the_research_curves_are_twins_in_every_arithmetic(device, bits):
    p = {160: 65356 * 2**144 + 1, 224: 65520 * 2**208 + 1}[bits]
    scalars = "\n".join(str(random.Random(i).getrandbits(bits)) for i in range(8))
    edwards, montgomery = (
        [
            ecmul(f"opf{bits}-{form}", scalars, "--arith", arith, "--device", device).results
            for arith in ("fips", "sos", "fios")
        ]
        for form in ("edwards", "montgomery")
    )
    assert edwards[0] == edwards[1] == edwards[2]
    assert montgomery[0] == montgomery[1] == montgomery[2]
    for (_, y), result in zip(map(as_point, edwards[0]), montgomery[0], strict=True):
        assert int(result["x"], 16) * (1 - y) % p == (1 + y) % p


@pytest.mark.parametrize("arith", ["special", "fios"])
def test_the_report_names_the_multiplier(device, arith, tmp_path):
    run = ecmul("P-256", "77", "--arith", arith, "--device", device, "--report", tmp_path / "report.json")
    assert as_point(run.results[0]) == multiply(P256, 77, P256.g)
    assert json.loads((tmp_path / "report.json").read_text())["arith"] == arith


def test_the_plain_comb_is_variable_time_and_takes_only_the_base(device, tmp_path):
    records = [{"scalar": k} for k in (0, 1, 2**160 - 1, 2**1024 - 1)]
    expected = ecmul("opf160-edwards", records, "--kernel", "library").results
    flags = ["--kernel", "lim-lee", "--device", device, "--report", tmp_path / "report.json"]
    run = ecmul("opf160-edwards", [*records, {"scalar": 1, "x": 0, "y": 1}], *flags, status=1)
    assert run.results[:-1] == expected and "error" in run.results[-1]
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["kernel"], report["constant_time"]) == ("lim-lee", False)


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize("kernel", ["add", "library"])
def test_ecadd_takes_equal_and_opposite_points(name, kernel):
    curve = CURVES[name]
    points = [multiply(curve, k, curve.g) for k in (1, 2, curve.order - 1)]
    pairs = [(left, right) for left in points for right in points]
    records = [dict(zip(("x1", "y1", "x2", "y2"), (*left, *right), strict=True)) for left, right in pairs]
    run = gpucrypt(
        "ecadd", "--curve", name, "--kernel", kernel, stdin=[*records, records[0] | {"y2": 5}], status=1
    )
    assert [as_point(result) for result in run.results[:-1]] == [curve.add(*pair) for pair in pairs]
    assert run.results[-1]["error"]["message"].startswith("x2, y2: not a point")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["ecmul"], "--curve is needed"),
        (["ecmul", "--curve", "P-255"], "brainpoolP256r1"),
        (["ecmul", "--curve", "X25519", "--kernel", "comb"], "--kernel ladder"),
        (["ecmul", "--curve", "P-256", "--arith", "fips"], "--arith special"),
        (["ecmul", "--curve", "P-521", "--arith", "fios"], "--arith convolved"),
        (["ecmul", "--curve", "P-256", "--kernel", "wnaf", "--window", "7"], "--window 2..6"),
        (["ecadd", "--curve", "X25519"], "Edwards twin"),
    ],
)
def test_usage_errors_say_what_would_work(arguments, advice):
    assert advice in gpucrypt(*arguments, stdin="1", status=2).stderr


def test_the_sample_job():
    results = gpucrypt("run", SAMPLES / "ecmul.json").results
    assert [as_point(result) for result in results] == [
        P256.g,
        None,
        multiply(P256, 2 * 112233445566778899, P256.g),
    ]
