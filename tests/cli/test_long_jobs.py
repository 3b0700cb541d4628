"""Output files, --resume and --shard."""

import csv
import io
import json
import os
import random
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BINARY, SAMPLES, gpucrypt, jsonl

KEY = SAMPLES / "keys/rsa-2048.pem"

# Without padding, encryption is deterministic, and quick enough for many records.
COMMAND = ["rsa-encrypt", "--key", KEY, "--padding", "none", "--encoding", "hex"]
RECORDS = 300
BROKEN = (7, 150)


def records(count, broken=()):
    values = random.Random(1)
    return [
        {"id": i, "plaintext": "*" if i in broken else "00" + values.randbytes(255).hex()}
        for i in range(count)
    ]


class Job:
    def __init__(self, folder):
        self.input = folder / "in.jsonl"
        self.output = folder / "out"
        self.partial = folder / "out.partial"
        self.sidecar = folder / "out.partial.resume"
        self.report = folder / "report.json"
        self.input.write_text(jsonl(records(RECORDS, BROKEN)))

    def arguments(self, *flags):
        return [*COMMAND, self.input, "-o", self.output, *flags]

    def unbroken(self, *flags):
        done = gpucrypt(*COMMAND, self.input, *flags, status=None)
        assert done.status == int(b'"error"' in done.stdout)
        return done.stdout

    def fill_disk_at(self, size, *flags):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        done = gpucrypt(*self.arguments("--batch-size", 10, *flags), status=2, preexec_fn=limit)
        assert not self.output.exists()
        return done

    def resume(self, *flags, status=1):
        gpucrypt(*self.arguments("--resume", "--report", self.report, *flags), status=status)
        assert not self.partial.exists()
        assert not self.sidecar.exists()
        return json.loads(self.report.read_text())


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path)


@pytest.mark.parametrize("flags", [[], ["--raw"]])
@pytest.mark.parametrize("size", [0, 40, 200, 4000, 50_000, 81_000, 150_000])
def test_resume_after_a_full_disk(job, size, flags):
    broken = () if flags else BROKEN
    job.input.write_text(jsonl(records(RECORDS, broken)))
    assert "File too large" in job.fill_disk_at(size, *flags).stderr
    lines = job.partial.read_bytes().count(b"\n")
    report = job.resume(*flags, status=1 if broken else 0)
    assert job.output.read_bytes() == job.unbroken(*flags)
    assert (report["items"], report["failed"]) == (RECORDS, len(broken))
    assert lines - 10 < report["resumed"] <= lines


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_resume_after_repeated_signals(job, stop, device):
    job.input.write_text(jsonl(records(12_000, BROKEN)))
    for size in (100_000, 400_000, 800_000):
        command = [BINARY, *map(str, job.arguments("--resume", "--batch-size", 5, "--device", device))]
        with subprocess.Popen(
            command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        ) as process:
            while process.poll() is None and not (job.partial.exists() and job.partial.stat().st_size > size):
                time.sleep(0.001)
            process.send_signal(stop)
        assert process.returncode == -stop
        assert not job.output.exists()
    report = job.resume()
    assert job.output.read_bytes() == job.unbroken()
    assert report["resumed"] > 1000
    assert report["failed"] == len(BROKEN)


DAMAGE = {
    "cut in a line": lambda data: data[:30_123],
    "cut before the first failure": lambda data: data[:2000],
    "a hole": lambda data: data[:20_480] + bytes(4096) + data[24_576:],
    "zeros at the end": lambda data: data + bytes(5000),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_resume_trusts_only_the_results_that_are_there(job, damage):
    job.fill_disk_at(120_000)
    job.partial.write_bytes(DAMAGE[damage](job.partial.read_bytes()))
    job.sidecar.write_text(job.sidecar.read_text() + "failures 2")
    assert job.resume()["failed"] == len(BROKEN)
    assert job.output.read_bytes() == job.unbroken()


def test_resume_an_array_and_a_shard(job):
    job.fill_disk_at(30_000, "--shard", "1/2")
    assert job.resume("--shard", "1/2", status=0)["resumed"] > 0
    assert job.output.read_bytes() == job.unbroken("--shard", "1/2")

    job.output.unlink()
    job.input.write_text(json.dumps(records(RECORDS, BROKEN), indent=1))
    job.fill_disk_at(30_000)
    assert job.resume()["resumed"] > 0
    assert job.output.read_bytes() == job.unbroken()


def test_resume_with_other_tuning_and_the_same_key_elsewhere(job, tmp_path):
    job.fill_disk_at(50_000)
    (tmp_path / KEY.name).write_bytes((SAMPLES / "keys/rsa-2048.pub.pem").read_bytes())
    public = [tmp_path / KEY.name if word == KEY else word for word in job.arguments()]
    gpucrypt(*public, "--resume", "-j", 1, "--kernel", "library", "--input-format", "auto", status=1)
    assert job.output.read_bytes() == job.unbroken()


def test_resume_with_nothing_to_resume_starts_afresh(job):
    assert job.resume()["resumed"] == 0
    assert job.output.read_bytes() == job.unbroken()


def test_fail_fast_keeps_the_partial_file_until_it_is_left_out(job):
    for flags in ([], ["--resume"]):
        gpucrypt(*job.arguments("--fail-fast", *flags), status=1)
        assert job.partial.read_text().count("\n") == BROKEN[0] + 1
        assert not job.output.exists()
    assert job.resume()["resumed"] == BROKEN[0] + 1
    assert job.output.read_bytes() == job.unbroken()


def test_resume_refuses_another_job_and_leaves_its_results(job):
    job.fill_disk_at(50_000)
    kept = job.partial.read_bytes()

    def refusal(arguments, **options):
        message = gpucrypt(*arguments, "--resume", status=2, **options).stderr
        assert job.partial.read_bytes() == kept
        return message

    other_key = [SAMPLES / "keys/rsa-3072.pem" if word == KEY else word for word in job.arguments()]
    assert "another command, key or set of options" in refusal(other_key)
    for flags in (["--raw"], ["--shard", "0/2"], ["--output-encoding", "base64"]):
        assert "another command, key or set of options" in refusal(job.arguments(*flags))
    assert "regular file as input" in refusal([*COMMAND, "-o", job.output], stdin=job.input.read_bytes())
    assert "give -o FILE" in refusal([*COMMAND, job.input])

    job.input.write_text(job.input.read_text().replace('"id": 299', '"id": 999'))
    assert "the input has changed" in refusal(job.arguments())
    job.sidecar.write_text(job.sidecar.read_text().replace("resume 3", "resume 4"))
    assert "later version" in refusal(job.arguments())
    job.sidecar.unlink()
    assert "is missing" in refusal(job.arguments())


def test_a_large_input_is_known_by_its_time_too(job):
    job.input.write_text(jsonl(records(4000)))
    job.fill_disk_at(50_000)
    os.utime(job.input, (1, 1))
    assert "the input has changed" in gpucrypt(*job.arguments("--resume"), status=2).stderr


def test_two_jobs_cannot_write_one_file(job):
    command = [BINARY, *map(str, [*COMMAND, "-o", job.output])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as first:
        first.stdin.write(jsonl(records(1)).encode())
        while first.poll() is None and not (job.partial.exists() and job.partial.stat().st_size):
            time.sleep(0.005)
        assert "another job is writing" in gpucrypt(*job.arguments(), status=2).stderr
    assert job.output.read_text().count("\n") == 1


def test_secret_results_are_private_whatever_was_there(job):
    for path in (job.output, job.partial):
        path.write_text("old")
        path.chmod(0o666)
    gpucrypt("run", SAMPLES / "rsa-decrypt.json", "-o", job.output, umask=0)
    assert stat.S_IMODE(job.output.stat().st_mode) == 0o600


def test_an_output_never_replaces_an_input(job, tmp_path):
    keys = tmp_path / "keys"
    keys.mkdir()
    (keys / "a.pem").write_bytes(KEY.read_bytes())
    (tmp_path / "link").symlink_to(job.input)
    job.partial.write_text("")
    for flags in (
        [job.input, "-o", job.input],
        [job.input, "-o", tmp_path / "link"],
        [job.input, "--report", job.input],
        [job.partial, "-o", job.output],
        [job.input, "--key", keys, "-o", keys / "a.pem"],
        [job.input, "-o", job.output, "--report", job.output],
    ):
        assert "would overwrite" in gpucrypt(*COMMAND, *flags, status=2).stderr


@pytest.mark.parametrize(
    ("path", "cause"), [("absent/report.json", "No such file"), (".", "is a folder"), ("", "is empty")]
)
def test_a_report_that_cannot_be_written_is_refused_before_the_work(job, tmp_path, path, cause):
    assert cause in gpucrypt(*job.arguments("--report", path), status=2, cwd=tmp_path).stderr
    assert not job.output.exists()


def test_a_link_to_nothing_gets_its_target(job, tmp_path):
    job.output.symlink_to("target")
    gpucrypt(*job.arguments(), status=1)
    assert job.output.is_symlink()
    assert (tmp_path / "target").read_bytes() == job.unbroken()


def test_links_pipes_and_devices_stay_what_they_are(job, tmp_path):
    target = tmp_path / "target"
    target.write_text("old")
    job.output.symlink_to(target)
    gpucrypt(*job.arguments(), status=1)
    assert job.output.is_symlink()
    assert target.read_bytes() == job.unbroken()

    job.output.unlink()
    os.mkfifo(job.output)
    with subprocess.Popen([BINARY, *map(str, job.arguments())]):
        assert job.output.read_bytes() == job.unbroken()
    assert job.output.is_fifo()

    assert job.unbroken("-o", "/dev/stdout") == job.unbroken()
    assert "No space left" in gpucrypt(*COMMAND, job.input, "-o", "/dev/full", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_shards_add_up_to_the_whole(job, encoding):
    job.input.write_bytes(job.input.read_text().replace("\n", "\r\n\n").encode(encoding))
    parts = [job.unbroken("--shard", f"{i}/7") for i in range(7)]
    assert b"".join(parts) == job.unbroken()
    assert all(abs(part.count(b"\n") - RECORDS / 7) < 3 for part in parts)


def test_shard_refusals(job):
    for shard in ("2/2", "1", "-1/2", "0/0", "a/b", "0/2/3"):
        assert "I from 0" in gpucrypt(*job.arguments(f"--shard={shard}"), status=2).stderr
    assert "regular file" in gpucrypt(*COMMAND, "--shard", "0/2", stdin=b"00\n", status=2).stderr
    job.input.write_text(json.dumps(records(2)))
    assert "a record to a line" in gpucrypt(*COMMAND, job.input, "--shard", "0/2", status=2).stderr


def test_many_threads_read_a_long_file_as_one_does(tmp_path):
    rng = random.Random(1)
    lines = []
    for bits in (1024, 256, 1024):
        run = [json.dumps({name: hex(rng.getrandbits(bits)) for name in "ab"}) for _ in range(997)]
        lines += [*run, "", "junk"] * 60
    path = tmp_path / "in"
    path.write_text("\r\n".join(lines))
    one, many = (gpucrypt("bigint", "add", path, "--device", "cpu", "-j", j, status=1) for j in (1, 16))
    assert many.stdout == one.stdout
    assert json.loads(many.lines[-1])["error"]["line"] == len(lines)


def run_sample(name, *arguments, **environment):
    command = [SAMPLES / "shards" / name, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | {"GPUCRYPT": BINARY} | environment, check=False
    ).returncode


def test_the_parallel_sample(job, tmp_path):
    output = tmp_path / "all results"
    assert (
        run_sample("parallel.sh", 5, job.input, output, *COMMAND, "--kernel", "none", HOME=str(tmp_path)) == 2
    )
    assert not output.exists()
    assert run_sample("parallel.sh", 5, job.input, output, *COMMAND, HOME=str(tmp_path)) == 1
    assert output.read_bytes() == job.unbroken()
    assert list(tmp_path.glob("all results?*")) == []


def test_the_slurm_sample_with_the_variables_that_slurm_sets(job, tmp_path):
    for task in "012":
        run_sample(
            "slurm.sh", job.input, job.output, *COMMAND, SLURM_ARRAY_TASK_ID=task, SLURM_ARRAY_TASK_COUNT="3"
        )
    assert b"".join(map(Path.read_bytes, sorted(tmp_path.glob("out.part-??????")))) == job.unbroken()


@pytest.mark.parametrize("cell", ['5" disk', "a\rb", '"a\nb"', ' "a"'])
def test_resume_counts_every_row_whatever_a_kept_cell_holds(job, cell):
    rows = [f"{cell if i % 3 else 'plain'},{i}\n" for i in range(300)]
    job.input.write_bytes(("note,base\n" + "".join(rows)).encode())
    cube = ["modexp", "--exponent", 3, "--modulus", 1000003, "--decimal", "--keep", "all", job.input]
    whole = gpucrypt(*cube).stdout
    parsed = list(csv.reader(io.StringIO(whole.decode(), newline=""), strict=True))
    assert [row[1:] for row in parsed[1:]] == [[str(i), str(i**3 % 1000003), ""] for i in range(300)]

    limit = (resource.RLIMIT_FSIZE, (2000, 2000))
    gpucrypt(
        *cube, "-o", job.output, "--batch-size", 10, status=2, preexec_fn=lambda: resource.setrlimit(*limit)
    )
    assert json.loads(gpucrypt(*cube, "-o", job.output, "--resume", "--report", "-").stdout)["resumed"] > 50
    assert job.output.read_bytes() == whole
