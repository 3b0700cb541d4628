"""No job loses or damages a file, whatever happens around it."""

import os
import resource
import shutil
import signal
import subprocess
import time

import pytest
from conftest import BINARY, SAMPLES, SANITIZED, gpucrypt

P256 = SAMPLES / "keys/p256.pem"
CUBE = ["modexp", "--exponent", "3", "--modulus", "1000003", "--decimal", "--raw"]
SIGN_FILES = ["sign", "--key", str(P256), "--input-format", "files"]
PIPE = subprocess.PIPE


@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_stream_is_not_taken_by_a_file(tmp_path, closed):
    (tmp_path / "in").write_text("1\n2\n")
    job = [BINARY, *CUBE, "in", "-o", "out", "-v"]
    done = subprocess.run(
        job, cwd=tmp_path, preexec_fn=lambda: os.close(closed), capture_output=True, check=False
    )
    assert (done.returncode, (tmp_path / "out").read_text()) == (0, "1\n8\n")


@pytest.mark.parametrize("change", ["cut", "rewritten", "appended"])
def test_an_input_that_changes_is_noticed(tmp_path, change):
    (tmp_path / "in").write_text("123456\n" * 60_000)
    job = [BINARY, *CUBE, "in", "-j", "1", "--batch-size", "100"]
    with subprocess.Popen(job, cwd=tmp_path, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.02)  # The file's clock is coarse.
        with open(tmp_path / "in", "r+") as file:
            file.seek({"cut": 350_000, "rewritten": 210_000, "appended": 420_000}[change])
            file.truncate() if change == "cut" else file.write("654321\n")
        process.send_signal(signal.SIGCONT)
        errors = process.communicate()[1]
    assert (process.returncode, b"changed while" in errors) == (
        (0, False) if change == "appended" else (2, True)
    )


@pytest.mark.parametrize("flags", [["-o", "b"], ["--report", "b"], ["--detached", "-o", "a.sig"]])
def test_a_file_that_a_record_names_is_not_replaced(tmp_path, flags):
    for name in ("a", "b", "a.sig"):
        (tmp_path / name).write_text(name)
    assert "a record names" in gpucrypt(*SIGN_FILES, *flags, stdin="a\nb\n", cwd=tmp_path, status=2).stderr
    assert (tmp_path / flags[-1]).read_text() == flags[-1]


def test_jobs_that_race_for_one_output_never_mix(tmp_path):
    for number in range(6):
        (tmp_path / str(number)).write_text(f"{number}\n" * 2000)
    jobs = [
        subprocess.Popen([BINARY, *CUBE, str(n), "-o", "out"], cwd=tmp_path, stderr=PIPE) for n in range(6)
    ]
    errors = [job.communicate()[1] for job in jobs]
    assert all(
        b"another job" in error for job, error in zip(jobs, errors, strict=True) if job.returncode != 0
    )
    done = [f"{number**3}\n" * 2000 for number, job in enumerate(jobs) if job.returncode == 0]
    assert (tmp_path / "out").read_text() in done if done else not (tmp_path / "out").exists()


def test_empty_input_replaces_no_results(tmp_path):
    (tmp_path / "out").write_text("8\n")
    assert "no records" in gpucrypt(*CUBE, "-o", tmp_path / "out", status=2).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "8\n"}
    table = [*CUBE[:-1], "-o", tmp_path / "table"]
    for rows, status in (("", 0), ("", 0), ("1,2", 0), ("", 2)):
        gpucrypt(*table, stdin=f"id,base\n{rows}", status=status)
    assert (tmp_path / "table").read_text() == "id,result,error\n1,8,\n"

    gpucrypt(*CUBE, "-o", tmp_path / "new")
    assert (tmp_path / "new").read_text() == ""


def test_a_signal_leaves_no_temporary_file(tmp_path):
    names = [str(i) for i in range(600)]
    for name in names:
        (tmp_path / name).write_text(name)
    job = [BINARY, *SIGN_FILES, "--detached", "-j", "4"]
    for attempt in range(8):
        with subprocess.Popen(job, cwd=tmp_path, stdin=PIPE, stdout=subprocess.DEVNULL, bufsize=0) as process:
            process.stdin.write("\n".join(names).encode())
            while not (tmp_path / f"{20 + 60 * attempt}.sig").exists():
                time.sleep(0.001)
            process.terminate()
            assert process.wait() == -signal.SIGTERM
        assert [name for name in os.listdir(tmp_path) if name.startswith(".")] == []


def test_resume_beside_the_keys_and_with_zeros_in_the_sidecar(tmp_path):
    (tmp_path / "keys").mkdir()
    shutil.copy(P256, tmp_path / "keys")
    (tmp_path / "in").write_text("AAAA\n*\n" * 300)
    job = ["sign", "--key", tmp_path / "keys", tmp_path / "in"]
    expected = gpucrypt(*job, status=1).stdout
    job += ["-o", tmp_path / "keys/out"]
    gpucrypt(*job, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)))
    with open(tmp_path / "keys/out.partial.resume", "ab") as sidecar:
        sidecar.write(bytes(4096))
    gpucrypt(*job, "--resume", status=1)
    assert (tmp_path / "keys/out").read_bytes() == expected


def test_fail_fast_does_not_wait_for_a_later_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(tmp_path / "large", "wb") as large:
        large.truncate(1 << 26)
    (tmp_path / "large.sig").write_bytes(b"wrong")
    (tmp_path / "pipe.sig").write_bytes(b"wrong")
    verify = ["verify", *SIGN_FILES[1:], "--detached", "--fail-fast"]
    assert len(gpucrypt(*verify, stdin="large\npipe\n", cwd=tmp_path, status=1).results) == 1


def test_a_job_runs_on_the_threads_that_can_be_had():
    if SANITIZED:
        pytest.skip("a sanitizer needs its address space")

    def room_for_one_more_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    bases = "".join(f"{i}\n" for i in range(5000))
    done = gpucrypt(*CUBE, "--device", "cpu", "-j", 8, stdin=bases, preexec_fn=room_for_one_more_stack)
    assert done.lines == [str(pow(i, 3, 1000003)) for i in range(5000)]


@pytest.mark.parametrize(("named", "output"), [("f", "f.sig"), ("out.partial", "out")])
def test_an_output_that_is_yet_to_exist_is_guarded(tmp_path, named, output):
    (tmp_path / "f").write_text("a")
    job = [*SIGN_FILES, "--detached", "-o", tmp_path / output]
    assert "which a record names" in gpucrypt(*job, stdin=bytes(tmp_path / named), status=2).stderr
