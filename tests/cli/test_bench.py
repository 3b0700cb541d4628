"""bench and selftest --long, on the smallest sizes. No test here depends on how fast anything is."""

import json
import re
from xml.etree import ElementTree

import pytest
from conftest import gpucrypt
from curve_oracle import from_openssl, write_curve_file

FAST = "ecmul opf160-edwards comb"
SVG = "{http://www.w3.org/2000/svg}"


def bench(*arguments, device="cpu", status=0):
    return json.loads(gpucrypt("bench", *arguments, "--device", device, "--json", status=status).stdout)


def texts_of(image):
    return [text.text for text in image.iter(SVG + "text")]


def test_a_row_has_every_figure(device):
    report = bench("ecmul P-256 comb", device=device)
    [row] = report["rows"]
    assert (report["version"], report["device"]["kind"], row["wrong"]) == (1, device, 0)
    assert row["end_to_end_command"] == "ecmul --curve P-256"
    assert min(row["end_to_end_per_second"], row["with_copies_per_second"], row["latency_seconds"]) > 0
    assert row["times_library"] == pytest.approx(row["per_second"] / row["library_per_second"])
    share = row["per_second"] * row["wide_multiplies"] / report["ceiling_per_second"]
    assert row["ceiling_percent"] == pytest.approx(100 * share)


def test_the_survey_lists_whole_calls_worst_first(device):
    rows = bench("--survey", "ecdh,sign Ed25519 1500,keygen P-256", "--batch-size", 8, device=device)
    assert {row["call"] for row in rows} == {
        "ecdh P-256",
        "ecdh P-384",
        "ecdh X25519",
        "keygen P-256",
        "sign Ed25519, 1500 bytes",
    }
    assert all(
        row["items"] == 8 and row["per_second"] > 0 and row["kernel"].startswith(device) for row in rows
    )
    if device == "cpu":
        shares = [row["percent_of_limit"] for row in rows]
        assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--survey", "nothing"], "no call of the survey matches"), (["--survey", "--all"], "leave out --all")],
)
def test_the_survey_refuses_what_it_cannot_follow(arguments, cause):
    assert cause in gpucrypt("bench", *arguments, status=2).stderr


def test_the_kernels_are_compared_on_a_curve_file(device, tmp_path):
    curve = write_curve_file(tmp_path / "curve.json", from_openssl("secp160r2"))
    rows = bench("ecmul sos", "--curve", curve, "--quick", device=device)["rows"]
    assert {row["kernel"].split()[2] for row in rows} == {
        "comb",
        "window",
        "wnaf",
        "ladder",
        "double-and-add",
    }
    assert all(row["wrong"] == 0 and row["per_second"] > 0 for row in rows)
    checked = json.loads(gpucrypt("selftest", "--curve", curve, "--device", device, "--json").stdout)
    assert len(checked) > len(rows)
    assert all(row["passed"] for row in checked)


def test_multiplies_are_counted_exactly():
    # An exponent of 65537 takes 17 products of 64 limbs, and the weight for their radices one more.
    [row] = bench("rsa-public RSA-2048 cios")["rows"]
    assert row["wide_multiplies"] == 18 * 2 * 64 * 64
    assert row["byte_products"] == 0


def test_matrix_products_count_towards_the_ceiling(device):
    report = bench("modexp rns 1024 !2048", "--window", 4, device=device)
    [row] = report["rows"]
    # Two matrices of 160 x 144 for each of 14 + 255 * 5 products, and one for each of two numbers that enter.
    assert row["byte_products"] == (2 * (14 + 255 * 5) + 2) * 160 * 144
    wide = row["wide_multiplies"] / report["ceiling_per_second"]
    matrices = row["byte_products"] / report["byte_ceiling_per_second"]
    assert row["ceiling_percent"] == pytest.approx(100 * row["per_second"] * (wide + matrices))
    assert ("sustained_per_second" in row) == (device == "gpu")


def test_a_kernel_with_no_counted_products_has_no_share_of_the_ceiling():
    [row] = bench("ml-dsa-verify ML-DSA-44 ntt !key-each")["rows"]
    assert row["per_second"] > 0 and "ceiling_percent" not in row


def test_a_signer_that_checks_itself_can_be_sustained(gpu):
    [row] = bench("ed25519-sign !no-check !key-each", device="gpu")["rows"]
    assert row["wrong"] == 0 and row["sustained_per_second"] > 0


@pytest.mark.parametrize(
    ("kernel", "command"),
    [
        ("rsa-private RSA-1024 !variable-time", "rsa-decrypt"),
        ("ecmul opf160-edwards window", "ecmul --curve opf160-edwards"),
        ("X25519 !ecmul !one-scalar convolved", "ecdh"),
        ("ristretto255 one scalar", "ecmul --curve ristretto255 --scalar N"),
        ("paillier-encrypt sos", "paillier encrypt --unsigned --field nonce=nonce"),
        ("paillier-encrypt private tensor", "paillier encrypt --unsigned"),
        ("ml-kem-decapsulate 512 one limbs", "decapsulate"),
        ("ml-kem-encapsulate 512 each limbs", "encapsulate --key-type ML-KEM-512 --field seed=seed"),
        ("paillier-add", "paillier add --unsigned --intermediate"),
        ("recover address", "recover --curve secp256k1 --address"),
        ("bip340-sign key-each", "sign --scheme bip340 --curve secp256k1"),
        ("hash-to-curve x25519", "hash-to-curve --suite x25519-sha256 --scalar N"),
        ("ristretto255-sha512", "hash-to-curve --suite ristretto255-sha512 --scalar N"),
        ("modexp m-ary sos 512 !513 !variable-time", "modexp"),
    ],
)
def test_records_go_through_the_command(kernel, command, device):
    [row] = bench(kernel, device=device)["rows"]
    assert (row["end_to_end_command"], row["wrong"]) == (command, 0)


def test_a_whole_job_has_a_row(device):
    [row] = bench("jwt-verify RS256", "--quick", device=device)["rows"]
    assert (row["end_to_end_command"], row["wrong"]) == ("jwt-verify --issuer bench", 0)
    assert min(row["per_second"], row["end_to_end_per_second"], row["library_per_second"]) > 0


def test_a_filter_matches_from_the_start_of_a_word():
    rows = bench("ecmul p256 comb", "--quick", "--batch-size", 1)["rows"]
    assert [row["kernel"] for row in rows] == ["ecmul P-256 comb special"]


def test_a_stored_baseline_may_call_the_special_multiplier_sos(tmp_path):
    label = "ecmul P-256 comb sos"
    old = {
        "version": 1,
        "device": {"name": "old"},
        "rows": [{"kernel": label, "per_second": 1e15, "spread_percent": 0}],
    }
    (tmp_path / "old.json").write_text(json.dumps(old))
    [row] = bench(
        "ecmul P-256 comb special", "--quick", "--batch-size", 1, "--baseline", tmp_path / "old.json"
    )["rows"]
    assert (row["kernel"], row["regressed"]) == ("ecmul P-256 comb special", True)


def test_quick_measures_only_the_kernel():
    report = bench(FAST, "--quick", "--batch-size", 5, "--window", 3)
    [row] = report["rows"]
    assert (row["batch"], row["window"], row["wrong"]) == (5, 3, 0)
    assert not {"library_per_second", "end_to_end_per_second", "ceiling_percent"} & set(row)


def test_a_row_that_fails_leaves_the_others():
    ladder, comb = bench(f"ecmul opf160-montgomery, {FAST}", "--quick", "--window", 4, status=1)["rows"]
    assert "no kernel" in ladder["error"] and "per_second" not in ladder
    assert comb["per_second"] > 0 and "error" not in comb


@pytest.mark.parametrize(
    ("setting", "kernel", "values"),
    [
        ("window", FAST, [2, 3, 4, 5, 6, 7, 8]),
        ("block-size", FAST, [32, 64, 128]),
        ("lanes", "modexp m-ary sos 513-1024 !variable-time", [1, 2]),
    ],
)
def test_a_sweep_tries_every_value(setting, kernel, values, device):
    report = bench(kernel, "--sweep", setting, "--batch-size", 8, device=device)
    assert report["sweep"] == setting
    assert [int(row["setting"].split()[1]) for row in report["rows"]] == values
    assert all(row["wrong"] == 0 for row in report["rows"])


def test_a_sweep_plots_each_batch(tmp_path):
    rows = bench(FAST, "--sweep", "batch-size", "--svg", tmp_path / "plot.svg")["rows"]
    assert [row["batch"] for row in rows] == [1, 8, 32, 128]
    assert {"1", "8", "32", "128", "latency of one batch"} <= set(
        texts_of(ElementTree.parse(tmp_path / "plot.svg"))
    )


def test_the_page_needs_no_other_file(tmp_path):
    run = gpucrypt("bench", FAST, "--device", "cpu", "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert not re.search(r"src=|href=|url\(|<script", page)
    root = ElementTree.fromstring(page)
    rates, ceiling = root.iter(SVG + "svg")
    assert {"kernel", "end to end", "CPU library"} <= set(texts_of(rates))
    assert "ecmul opf160-edwards comb fips" in texts_of(ceiling)
    assert [cell.text for cell in root.iter("td")] == re.split(r"  +", run.lines[1])


@pytest.mark.parametrize(("earlier", "regressed"), [(1e15, True), (1e-3, False)])
def test_a_baseline_marks_regressions(tmp_path, earlier, regressed):
    report = bench(FAST, "--quick")
    report["rows"][0].update(per_second=earlier, spread_percent=0)
    (tmp_path / "old.json").write_text(json.dumps(report))
    run = gpucrypt("bench", FAST, "--quick", "--device", "cpu", "--json", "--baseline", tmp_path / "old.json")
    [row] = json.loads(run.stdout)["rows"]
    assert row["regressed"] == regressed == ("slower than in the baseline" in run.stderr)
    assert row["change_percent"] == pytest.approx(100 * (row["per_second"] / earlier - 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "is not what"),
        ("{", "is not what"),
        ('{"version":1}', "is not what"),
        ('{"version":2}', "newer"),
    ],
)
def test_a_bad_baseline_is_refused(tmp_path, text, message):
    (tmp_path / "old.json").write_text(text)
    assert message in gpucrypt("bench", FAST, "--baseline", tmp_path / "old.json", status=2).stderr


def test_a_baseline_that_cannot_be_read_is_named(tmp_path):
    assert f"cannot read {tmp_path}" in gpucrypt("bench", FAST, "--baseline", tmp_path, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bench", "nothing"], "no kernel matches"),
        (["bench", FAST, "--all"], "either a filter or --all"),
        (["bench", FAST, "--sweep", "lanes"], "has a choice of lanes"),
        (["bench", FAST, "--sweep", "window", "--window", 4], "either --window or --sweep window"),
        (["bench", "--study", "opf", "--sweep", "window"], "leave out --sweep"),
        (["bench", "--study", "opf", "nothing"], "no case of the opf study"),
        (["selftest", "--operations", 5], "goes with --long"),
    ],
)
def test_usage_errors(arguments, message):
    assert message in gpucrypt(*arguments, "--device", "cpu", status=2).stderr


@pytest.mark.parametrize(
    ("study", "cases", "count"),
    [
        ("placement", "", 74),
        ("layout", "!modexp", 9),
        ("opf", "block 144, full", 18),
        ("radix", "", 9),
        ("dpf", "RSA-2048 4-lane", 2),
    ],
)
def test_a_study_is_right(study, cases, count, device):
    report = bench("--study", study, cases, "--batch-size", 2 if device == "cpu" else 1000, device=device)
    assert (report["study"], len(report["rows"])) == (study, count)
    assert all(row["wrong"] == 0 and row["per_second"] > 0 for row in report["rows"])


@pytest.mark.parametrize(
    ("study", "case", "per_second", "seconds"),
    [
        ("placement", "256-bit multiply local", 1 / 214e-9, None),
        ("placement", "224-bit double-and-add", 1972, None),
        ("placement", "3-NAF packed !one", None, None),
        ("layout", "CIOS uncoalesced", 6_024_097, None),
        ("opf", "opf160 ladder mixed 144", 502_326, None),
        ("opf", "opf224 lim-lee shared 16 !160", None, 4.52e-3),
        ("dpf", "RSA-2048 8-lane 255", 20_744, 10.80e-3),
    ],
)
def test_a_published_figure_stands_beside_its_own_case(study, case, per_second, seconds):
    [row] = bench("--study", study, case, "--batch-size", 1)["rows"]
    published = (row.get("published_per_second"), row.get("published_latency_seconds"))
    assert published == pytest.approx((per_second, seconds))


def test_the_long_selftest_meets_both_totals(device):
    run = gpucrypt("selftest", "ecmul opf160", "--long", "--operations", 4000, "--device", device, "--json")
    rows = json.loads(run.stdout)
    with_gmp = [row["compared"] for row in rows if row["against"] == "gmp"]
    [with_window] = [row["compared"] for row in rows if row["against"] == "window"]
    assert len(with_gmp) == 7 and min(with_gmp) > 0 and sum(with_gmp) >= 40 and with_window >= 4000
    assert f"{sum(with_gmp)} results compared with a library and {with_window} with a second" in run.stderr
    assert all(row["passed"] for row in rows)
