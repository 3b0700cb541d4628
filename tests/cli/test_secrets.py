"""Secrets stay out of freed memory, core dumps and messages."""

import base64
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import BINARY, ROOT, SAMPLES, SANITIZED, gpucrypt, openssl

SECRET = bytes.fromhex("8d1c4e77a2b9f0356c11de94707be8a3c5520f6b19e4d7388af2016dbc9e4721")
RSA_KEY = SAMPLES / "keys/rsa-2048.pem"


def private_numbers(key):
    """The secret parts of a key file, as openssl prints them."""
    text = openssl("pkey", "-in", key, "-text", "-noout").decode()
    found = re.findall(
        r"^(?:priv\w*|prime\d|exponent\d|coefficient):\n((?: +[0-9a-f:]+\n)+)", text, re.MULTILINE
    )
    assert found
    return [bytes.fromhex(re.sub(r"[\s:]", "", digits)).lstrip(b"\0") for digits in found]


def traces(secret):
    """A piece of `secret` in each form that the program holds it in."""
    return [secret[6:18], secret[6:18][::-1], secret[6:18].hex().encode(), base64.b64encode(secret[6:18])]


@pytest.fixture(scope="module")
def heap_after(tmp_path_factory):
    if SANITIZED:
        pytest.skip("a sanitizer has its own heap")
    folder = tmp_path_factory.mktemp("heap")
    source = Path(__file__).with_name("heap_dump.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-fno-builtin", "-o", folder / "dump.so", source], check=True)

    def dump(arguments, stdin, program, **settings):
        environment = (
            os.environ | {"LD_PRELOAD": str(folder / "dump.so"), "HEAP_DUMP": str(folder / "heap")} | settings
        )
        if program:
            subprocess.run([program, *arguments], input=stdin, env=environment, check=True)
        else:
            gpucrypt(*arguments, "--device", "cpu", stdin=stdin, env=environment)
        return (folder / "heap").read_bytes()

    def run(*arguments, stdin, program=None):
        """Gives the heap, and that of a run without wiping."""
        return dump(arguments, stdin, program), dump(arguments, stdin, program, NO_WIPING="1")

    return run


def traces_in(data, secret):
    return [trace for trace in traces(secret) if trace in data]


def assert_wiped(heaps, *secrets):
    wiped, unwiped = heaps
    assert [trace for secret in secrets for trace in traces_in(wiped, secret)] == []
    assert all(traces_in(unwiped, secret) for secret in secrets)


def ways(own_kernel):
    """Nine records reach a library that takes eight at once."""
    return pytest.mark.parametrize(("kernel", "copies"), [("library", 1), ("library", 9), (own_kernel, 1)])


@ways("m-ary")
def test_decryption_wipes_the_key_and_the_plaintext(heap_after, kernel, copies):
    records = gpucrypt("rsa-encrypt", "--key", RSA_KEY, stdin=base64.b64encode(SECRET)).stdout * copies
    heap = heap_after("rsa-decrypt", "--key", RSA_KEY, "--kernel", kernel, stdin=records)
    assert_wiped(heap, SECRET, *private_numbers(RSA_KEY))
    assert [RSA_KEY.read_bytes().splitlines()[-5] in each for each in heap] == [False, True]


def test_rewrapping_wipes_the_key_and_the_plaintext(heap_after):
    records = gpucrypt("rsa-encrypt", "--key", RSA_KEY, stdin=base64.b64encode(SECRET)).stdout
    heap = heap_after("rewrap", "--key", RSA_KEY, "--to", SAMPLES / "keys/rsa-3072.pub.pem", stdin=records)
    assert_wiped(heap, SECRET, *private_numbers(RSA_KEY))


@pytest.mark.parametrize("copies", [1, 100], ids=["short", "long"])
def test_hpke_wipes_the_key_and_the_plaintext(heap_after, copies):
    own = SAMPLES / "keys/p256.pem"
    records = gpucrypt("hpke-seal", "--key", own, stdin=base64.b64encode(SECRET * copies)).stdout
    for command in ["hpke-open"], ["rewrap", "--to", SAMPLES / "keys/x-wing.pub.pem"]:
        assert_wiped(heap_after(*command, "--key", own, stdin=records), SECRET, *private_numbers(own))


def test_the_library_wipes_without_the_help_of_its_caller(heap_after, tmp_path):
    build = Path(BINARY).parent
    if not (build / "libgpucrypt.so").exists():
        pytest.skip("the binary is not in its build folder")
    source = Path(__file__).with_name("library_guest.c")
    link = [f"-I{ROOT}/include", f"-L{build}", "-lgpucrypt", f"-Wl,-rpath,{build}"]
    subprocess.run(["cc", source, "-o", tmp_path / "guest", *link], check=True)
    assert_wiped(
        heap_after(RSA_KEY, stdin=SECRET, program=tmp_path / "guest"), SECRET, *private_numbers(RSA_KEY)
    )


def test_encryption_wipes_the_plaintext(heap_after):
    records = [{"plaintext": base64.b64encode(SECRET).decode()}]
    assert_wiped(heap_after("rsa-encrypt", "--key", RSA_KEY, stdin=records), SECRET)


@ways("ladder")
@pytest.mark.parametrize("name", ["p256", "x25519"])
def test_key_agreement_wipes_the_key_and_the_secret(heap_after, name, kernel, copies):
    key = SAMPLES / f"keys/{name}.pem"
    public = openssl("pkey", "-in", key, "-pubout", "-outform", "DER")
    peer = base64.b64encode(public[-65:] if name == "p256" else public[-32:])
    secret = base64.b64decode(gpucrypt("ecdh", "--key", key, stdin=peer).results[0]["secret"])
    heap = heap_after("ecdh", "--key", key, "--kernel", kernel, stdin=(peer + b"\n") * copies)
    assert_wiped(heap, secret, *private_numbers(key))


@ways("comb")
@pytest.mark.parametrize("name", ["p256", "ed25519"])
def test_signing_wipes_the_key(heap_after, name, kernel, copies):
    key = SAMPLES / f"keys/{name}.pem"
    heap = heap_after("sign", "--key", key, "--kernel", kernel, stdin=[{"text": "hello"}] * copies)
    assert_wiped(heap, *private_numbers(key))


@ways("window")
def test_multiplication_wipes_the_scalar(heap_after, kernel, copies):
    heap = heap_after("ecmul", "--curve", "P-256", "--kernel", kernel, stdin=f"0x{SECRET.hex()}\n" * copies)
    assert_wiped(heap, SECRET)


def test_a_crash_dumps_no_core(tmp_path):
    def allow_cores():
        hard = resource.getrlimit(resource.RLIMIT_CORE)[1]
        resource.setrlimit(resource.RLIMIT_CORE, (hard, hard))
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)  # A shell ignores it in background jobs.

    command = [BINARY, "rsa-decrypt", "--key", RSA_KEY, "--padding", "none"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=allow_cores, bufsize=0, **pipes) as process:
        process.stdin.write(b"AQ==\n")
        assert b"plaintext" in process.stdout.readline()
        assert re.search(r"core file size +0 +0", Path(f"/proc/{process.pid}/limits").read_text())
        process.send_signal(signal.SIGQUIT)
        status = os.waitpid(process.pid, 0)[1]
        assert (os.WTERMSIG(status), os.WCOREDUMP(status)) == (signal.SIGQUIT, False)


@pytest.mark.parametrize("tail", ["*", '"', "A" * 400])
def test_errors_and_logs_do_not_quote_a_plaintext(tmp_path, tail):
    line = f'{{"plaintext":"{base64.b64encode(SECRET[:30]).decode()}{tail}"}}'
    report = tmp_path / "report.json"
    run = gpucrypt("rsa-encrypt", "--key", RSA_KEY, "-v", "--report", report, stdin=line, status=1)
    assert traces_in(run.stdout + run.stderr.encode() + report.read_bytes(), SECRET) == []


def test_a_secret_option_leaves_the_command_line():
    command = [BINARY, "ecmul", "--curve", "P-256", "--scalar", f"0x{SECRET.hex()}"]
    point = gpucrypt("ecmul", "--curve", "P-256", stdin="1").stdout
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(point)
        assert process.stdout.readline() == gpucrypt(*command[1:4], stdin=command[-1]).stdout
        shown = Path(f"/proc/{process.pid}/cmdline").read_bytes()
    assert b"--scalar" in shown and traces_in(shown, SECRET) == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["ecmul", "--curve", "P-256", f"--scalr={SECRET.hex()}"],
        ["ecmul", "--curve", "P-256", "--scalar", SECRET.hex()],
        ["ecmul", "--curve", "P-256", "in", SECRET.hex()],
        ["ecmul", "--curve", SECRET.hex()],
        ["sign", "--key", SECRET.hex()],
    ],
)
def test_a_misplaced_secret_is_not_repeated(arguments):
    assert traces_in(gpucrypt(*arguments, status=2).stderr.encode(), SECRET) == []


SIGN_WITH_OWN = ["sign", "--curve", "P-256", "--encoding", "hex"]


@pytest.mark.parametrize(
    ("arguments", "records", "mode"),
    [
        (SIGN_WITH_OWN, f"text,private\na,{SECRET.hex()}", 0o644),
        ([*SIGN_WITH_OWN, "--keep", "all"], f"text,private\na,{SECRET.hex()}", 0o600),
        ([*SIGN_WITH_OWN, "--keep", "private"], [{"text": "a", "private": SECRET.hex()}], 0o600),
        (["sign", "--key", RSA_KEY, "--field", "private=", "--keep", "all"], "text,private\na,b", 0o600),
        (["rsa-encrypt", "--key", RSA_KEY], "id,text\n1,a", 0o644),
        (["rsa-encrypt", "--key", RSA_KEY, "--keep", "all"], "id,text\n1,a", 0o600),
        (["ecmul", "--curve", "P-256", "--keep", "scalar"], "id,scalar\n1,5", 0o600),
        (["ecmul", "--curve", "P-256"], "id,scalar\n1,5", 0o644),
        (["ecmul", "--curve", "P-256"], "5", 0o644),
        (["ecmul", "--curve", "P-256"], [{"scalar": 5}], 0o644),
        (["ecmul", "--curve", "X25519"], "scalar,x\n5,9", 0o600),
        (["ecmul", "--curve", "X25519", "--field", "x=peer"], "scalar,peer\n5,9", 0o600),
        (["ecmul", "--curve", "X25519"], [{"scalar": 5}, {"scalar": 5, "x": 9}], 0o600),
        (["ecmul", "--curve", "X25519"], '5\n6\n{"scalar": 5, "x": 9}', 0o600),
        (["hash-to-curve", "--suite", "p256-pjc"], "id,text\n1,a", 0o600),
    ],
)
def test_an_output_that_gives_a_secret_away_is_private(tmp_path, arguments, records, mode):
    gpucrypt(*arguments, "-o", tmp_path / "out", stdin=records, umask=0o022)
    assert (tmp_path / "out").stat().st_mode & 0o777 == mode


def test_results_that_may_yet_be_secret_are_private_until_the_job_ends(tmp_path):
    (tmp_path / "in").write_text('{"scalar": 5, "x": 9}\n{"scalar": "x"}\n{"scalar": 6}\n')
    job = ["ecmul", "--curve", "X25519", tmp_path / "in", "-o", tmp_path / "out"]
    gpucrypt(*job, "--fail-fast", umask=0o022, status=1)
    assert (tmp_path / "out.partial").stat().st_mode & 0o777 == 0o600
    gpucrypt(*job, "--resume", umask=0o022, status=1)
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600


def test_a_replaced_file_keeps_its_group(tmp_path):
    others = [1] if os.getuid() == 0 else sorted(set(os.getgroups()) - {os.getgid()})
    if not others:
        pytest.skip("the user has one group")
    (tmp_path / "out").write_text("old")
    os.chown(tmp_path / "out", -1, others[0])
    (tmp_path / "out").chmod(0o640)
    gpucrypt("ecmul", "--curve", "P-256", "-o", tmp_path / "out", stdin="1")
    assert ((tmp_path / "out").stat().st_gid, (tmp_path / "out").stat().st_mode & 0o777) == (others[0], 0o640)
