"""psi_offer, beside plain sets and beside the command."""

import gc
import pickle
import random
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from conftest import python, script

import gpucrypt


def intersect(ours, theirs, **options):
    one, other = gpucrypt.psi_offer(ours, **options), gpucrypt.psi_offer(theirs, **options)
    from_one, from_other = one.answer(other.offer), other.answer(one.offer)
    return list(one.match(from_other)), list(other.match(from_one))


TEXTS = ["a", " B", None, "", "b", "NULL"]
NUMBERS = [7, -2, None, 0, 7, 2**63 - 1]


@pytest.mark.parametrize(
    "kind",
    [
        list,
        pa.array,
        lambda values: pytest.importorskip("polars").Series(values),
        lambda values: pa.chunked_array([values[:2], values[2:]]),
        lambda values: pa.array(values).dictionary_encode(),
        lambda values: pd.Series(pd.array(values)),
    ],
)
def test_each_kind_of_column(kind):
    theirs = ["b", "null", "-2", "0", str(2**63 - 1), None, ""]
    assert intersect(kind(TEXTS), theirs)[0] == [False, True, False, False, True, True]
    assert intersect(kind(NUMBERS), theirs)[0] == [False, True, False, True, False, True]


def test_many_rows_of_few_integers(device):
    rng = np.random.default_rng(30)
    ours, theirs = rng.integers(0, 600, 200_000), rng.integers(400, 900, 70_000).astype("uint16")
    found = intersect(ours, theirs, device=device, threads=3)
    assert found == (np.isin(ours, theirs).tolist(), np.isin(theirs, ours).tolist())


def test_long_integers_and_bytes():
    assert intersect([2**128 + 1, -(2**70), 3], [str(2**128 + 1), str(-(2**70))])[0] == [True, True, False]
    rows = np.frombuffer(b"\xff\x00 \x00Aa", "uint8").reshape(3, 2)
    assert intersect(rows, [b"\xff\x00", b" \x00", b"aa"], normalize="none")[0] == [True, True, False]


def test_text_is_normalized_as_python_does_it():
    def normal(text):
        return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text.strip()).casefold())

    # Those of an old version of Unicode, which every library knows.
    known = [c for c in map(chr, range(0x80, 0x3400)) if unicodedata.ucd_3_2_0.category(c) != "Cn"]
    rng, changed = random.Random(30), [c for c in known if normal(c) != c]
    marks = "\u0301\u0323\u0345\u0308\u0338\u1100\u1161\u11a8\u11a7AsIJ<ßΣ "
    texts = [f"{c}x{c}" for c in changed] + ["x" + "".join(rng.choices(marks, k=5)) for _ in range(1000)]
    forms = list({normal(text) for text in texts})
    party = gpucrypt.psi_offer(texts + forms)
    assert len(party.offer) == 80 + 32 * len(forms)


def test_the_other_party_may_use_the_command(tmp_path):
    def command(step, file, *options):
        return python("-m", "gpucrypt", "psi", step, file, "--state", "state", *options, cwd=tmp_path).stdout

    party = gpucrypt.psi_offer(np.array([11, 12, 13]))
    (tmp_path / "list").write_text("13\n14\n")
    (tmp_path / "our.offer").write_bytes(party.offer)
    command("offer", "list", "-o", "offer")
    command("answer", "our.offer", "-o", "answer")
    (tmp_path / "our.answer").write_bytes(party.answer((tmp_path / "offer").read_bytes()))
    assert command("match", "our.answer") == "13\n"
    assert party.match(np.fromfile(tmp_path / "answer", "uint8")).to_numpy().tolist() == [False, False, True]


def test_a_party_answers_one_offer_and_its_files_outlast_it():
    party, one, other = (gpucrypt.psi_offer(np.arange(1100)), *map(gpucrypt.psi_offer, (["a"], ["b"])))
    views = party.offer, party.answer(one.offer)
    copies = tuple(map(bytes, views))
    with pytest.raises(gpucrypt.Error, match="a secret answers only one"):
        party.answer(other.offer)
    assert party.answer(one.offer) == copies[1]
    del party
    gc.collect()
    assert views == copies and all(view.readonly for view in views)


@pytest.mark.parametrize(
    ("column", "options", "cause"),
    [
        ([1.0, 2.0], {}, "a float may have lost digits"),
        (["a", 1], {}, "of one kind in a column"),
        ([b"a", 1], {}, "of one kind in a column"),
        (["a@x", "b@x", 12345], {}, r"not int \(item 2\)$"),
        (pd.Series(["a@x", None, 1.5]), {}, r"not float \(item 2\)$"),
        ([1, 2, "a"], {}, r"not str \(item 2\)$"),
        ([1, 2, b"a"], {}, r"not bytes \(item 2\)$"),
        ("abc", {}, "takes a list"),
        ([], {}, "has no identifier"),
        ([None, " "], {}, "has no identifier"),
        (["a", "1.79012E+18"], {}, "item 1: bad_encoding: identifier: a spreadsheet has rounded"),
        ([b"a", b"\xff"], {}, "item 1: bad_encoding: identifier: not UTF-8"),
        (["a", "\ud800"], {}, "item 1: bad_encoding"),
        ([1, 2**512], {}, "item 1: .*512"),
        (["a"], {"normalize": "lower"}, "normalize: is text or none"),
        (["a"], {"device": "tpu"}, "device: is auto"),
        (["a"], {"threads": 0}, "threads: is"),
    ],
)
def test_a_doubtful_column_is_refused(column, options, cause):
    with pytest.raises(gpucrypt.Error, match=cause):
        gpucrypt.psi_offer(column, **options)


def test_wrong_files_are_refused_and_leave_the_party_as_it_was():
    one, other = gpucrypt.psi_offer(["a", "b"]), gpucrypt.psi_offer(["b"])
    answer = other.answer(one.offer)
    with pytest.raises(gpucrypt.Error, match="answer theirs first"):
        one.match(answer)
    one.answer(other.offer)
    for step, file, cause in [
        (one.answer, one.offer, "their_offer is our own offer"),
        (one.answer, b"", "their_offer is cut short"),
        (one.answer, "their.offer", "takes a file's bytes, not str"),
        (one.match, bytes(answer[:-1]) + bytes([answer[-1] ^ 1]), "their_answer is damaged"),
        (pickle.dumps, one, "cannot be pickled"),
    ]:
        with pytest.raises(gpucrypt.Error, match=cause):
            step(file)
    assert one.match(answer) == [False, True]


def test_ctrl_c_stops_an_offer():
    stopped = script("""
        import _thread, threading, numpy, gpucrypt
        threading.Timer(0.5, _thread.interrupt_main).start()
        try:
            gpucrypt.psi_offer(numpy.arange(3_000_000), device="cpu", threads=1)
        except KeyboardInterrupt:
            for thread in threading.enumerate()[1:]:
                thread.join(60)
            print(threading.active_count())
    """)
    assert stopped.stdout == "1\n"
