"""psi with the wrong files, with too little memory, and when it is killed."""

import os
import resource
import signal
import subprocess
import time
from dataclasses import replace

import pytest
from conftest import BINARY, SANITIZED
from psi_files import Envelope, Party, exchange_answers


@pytest.fixture
def parties(tmp_path):
    shop, news = (
        Party(tmp_path / "shop.csv", "n,k\n1,a\n2,b\n3,c\n"),
        Party(tmp_path / "news", "b\nc\nd\ne\n"),
    )
    shop.offers("--column", "k")
    news.offers()
    exchange_answers(shop, news)
    return shop, news


def test_the_folder_and_the_result_are_private(parties, tmp_path):
    shop, news = parties
    shop.run("match", news.answer, "-o", tmp_path / "shared", umask=0)
    assert (tmp_path / "shared").read_text() == "k\nb\nc\n"
    assert shop.state.stat().st_mode & 0o777 == 0o700
    assert {path.stat().st_mode & 0o777 for path in [*shop.state.iterdir(), tmp_path / "shared"]} == {0o600}
    assert "needs a new folder" in shop.refusal("offer", shop.table, "--column", "k")


def test_files_may_come_and_go_by_pipes(parties):
    shop, news = parties
    answer = news.run("answer", "-", "-o", "-", stdin=shop.offer.read_bytes()).stdout
    assert answer == news.answer.read_bytes()
    assert shop.run("match", "-", stdin=answer, cwd="/").lines == ["k", "b", "c"]
    assert "cut short" in shop.refusal("match", "-", stdin=answer[:-1])
    assert "damaged" in shop.refusal("match", "-", stdin=answer + b"\n")
    assert "regular file" in shop.refusal("offer", "/dev/stdin", stdin="a\n")


@pytest.mark.parametrize(("step", "kind"), [("answer", "offer"), ("match", "answer")])
def test_a_file_that_is_cut_short_or_damaged_is_refused(parties, tmp_path, step, kind):
    shop, news = parties
    whole, bad = getattr(news, kind).read_bytes(), tmp_path / "bad"
    for size in (0, 10, 63, 64, 96, len(whole) - 16, len(whole) - 1):
        bad.write_bytes(whole[:size])
        assert "cut short" in shop.refusal(step, bad)
    for at in (0, 16, 20, 31, 32, 48, 64, len(whole) - 17, len(whole) - 1):
        bad.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert "damaged" in shop.refusal(step, bad)


def test_a_file_from_another_step_party_or_exchange_is_refused(parties, tmp_path):
    shop, news = parties
    assert "our own offer" in shop.refusal("answer", shop.offer)
    assert "our own answer" in shop.refusal("match", shop.answer)
    assert "is an answer, where an offer is needed" in shop.refusal("answer", news.answer)
    assert "is an offer, where an answer is needed" in shop.refusal("match", news.offer)
    assert "is not an offer" in shop.refusal("answer", news.table)

    again, exact = Party(tmp_path / "again", "b\n"), Party(tmp_path / "exact", "b\n")
    assert "not a folder that" in again.refusal("answer", shop.offer)
    again.offers()
    assert "no answer of ours" in again.refusal("match", shop.answer)
    again.run("answer", news.offer)
    assert "does not answer our offer" in shop.refusal("match", again.answer)
    third = Party(tmp_path / "third", "b\n")
    third.offers()
    third.run("answer", shop.offer)
    assert "than the offer that we answered" in shop.refusal("match", third.answer)

    exact.offers("--normalize", "none")
    assert "normalized as 'none', but ours as 'text'" in shop.refusal("answer", exact.offer)


def test_a_secret_answers_one_offer_as_often_as_asked(parties, tmp_path, device):
    shop, news = parties
    shop.device = device
    first, offer, other = (
        shop.answer.read_bytes(),
        Envelope.read(news.offer),
        Party(tmp_path / "other", "a\n"),
    )
    other.offers()
    same_name = replace(offer, entries=offer.entries[::-1]).write(tmp_path / "same-name")
    for file in (other.offer, same_name):
        assert "a secret answers only one" in shop.refusal("answer", file)
    assert shop.run("answer", same_name, "-o", "-", status=2).stdout == first[:64]
    shop.answer.unlink()
    shop.run("answer", news.offer)
    assert shop.answer.read_bytes() == first
    assert shop.run("match", news.answer).lines == ["k", "b", "c"]


def test_a_file_with_a_good_checksum_but_bad_contents_is_refused(parties, tmp_path, device):
    shop, news = parties
    shop.device = device
    offer, answer, bad = Envelope.read(news.offer), Envelope.read(news.answer), tmp_path / "bad"
    for entry in (bytes(32), b"\xff" * 32):
        replace(offer, entries=[*offer.entries[:3], entry]).write(bad)
        assert "no blinded identifier as entry 4" in shop.refusal("answer", bad)
    assert "has format 2" in shop.refusal("answer", replace(offer, version=2).write(bad))
    assert "cut short" in shop.refusal("answer", replace(offer, count=2**32 - 1).write(bad))
    assert "damaged" in shop.refusal("answer", replace(offer, count=2**59 + 4).write(bad))
    replace(answer, count=2, entries=answer.entries[:2]).write(bad)
    assert "2 entries, but our offer had 3" in shop.refusal("match", bad)
    assert "an entry twice" in shop.refusal(
        "match", replace(answer, entries=answer.entries[:1] * 3).write(bad)
    )


def test_a_table_that_has_changed_is_refused(parties):
    shop, news = parties
    original, status = shop.table.read_text(), shop.table.stat()
    for changed in (original.replace("1,a\n2,b", "2,b\n1,a"), original + "4,d\n"):
        shop.table.write_text(changed)
        os.utime(shop.table, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert "has changed since the offer" in shop.refusal("match", news.answer)
    shop.table.write_text(original)
    assert shop.run("match", news.answer, "--keep", "n").lines == ["n,k", "2,b", "3,c"]
    assert "no column 'm'" in shop.refusal("match", news.answer, "--keep", "m")


def test_no_output_replaces_what_a_step_needs(parties, tmp_path):
    shop, news = parties
    for output in (shop.table, shop.state / "secret", shop.state / "answer"):
        assert "would overwrite" in shop.refusal("answer", news.offer, "-o", output)
        assert "would overwrite" in shop.refusal("match", news.answer, "-o", output)
    new = Party(tmp_path / "new", "a\n")
    for output in (new.table, new.state):
        assert "would overwrite" in new.refusal("offer", new.table, "-o", output)


def kill_midway(party, step, file):
    partial = getattr(party, step).with_suffix(f".{step}.partial")
    with subprocess.Popen([BINARY, *map(str, party.words(step, file, "-j", 1))]) as process:
        while not (partial.exists() and partial.stat().st_size > 64):
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(signal.SIGSTOP)
        try:
            assert "another" in party.run(step, file, status=2).stderr
        finally:
            process.kill()
    assert not getattr(party, step).exists()


def test_steps_that_are_killed_can_be_run_again(tmp_path):
    long = Party(tmp_path / "long", "\n".join(map(str, range(8000))))
    short = Party(tmp_path / "short", "7999\n8000\n")
    kill_midway(long, "offer", long.table)
    assert not long.state.exists()
    long.offers()
    short.offers()
    kill_midway(short, "answer", long.offer)
    long.run("answer", short.offer)
    assert "no answer of ours" in short.run("match", long.answer, status=2).stderr
    short.run("answer", long.offer)
    (tmp_path / "shared.partial").write_text("what a killed match has left\n")
    long.run("match", short.answer, "-o", tmp_path / "shared")
    assert (tmp_path / "shared").read_text() == "7999\n"
    assert list(tmp_path.rglob("*.partial")) == []


@pytest.mark.skipif(SANITIZED, reason="a sanitizer takes memory of its own")
def test_a_list_fits_in_100_bytes_a_row_or_is_refused_at_the_start(tmp_path):
    def within(size):
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (size, size))}

    party, other = Party(tmp_path / "list", "\na\nb\n" * 990_000), Party(tmp_path / "other", "c\n")
    party.offers("-j", 2, **within(300_000_000))
    other.offers()
    exchange_answers(party, other)
    assert party.run("match", other.answer, "-j", 2, **within(300_000_000)).stdout == b""

    # The row that is in error shows that the list is not read.
    longer = Party(tmp_path / "longer", "1.79012E+18\n" + "a\n" * 5_000_000)
    assert "split its rows into 3 or more parts" in longer.refusal(
        "offer", longer.table, **within(200_000_000)
    )
    header = replace(Envelope.read(other.offer), count=5_000_000).write(tmp_path / "bad").read_bytes()
    assert "into 3 or more parts" in party.refusal("answer", "-", stdin=header, **within(200_000_000))
