"""The package leaves its process as it found it, and shares it with others."""

import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from conftest import KEYS, ROOT, key, python, script

import gpucrypt

# Hours of work for a CPU, and minutes for a GPU.
ENDLESS = "gpucrypt.modexp([b'\\3'] * 5_000_000, exponent=2**4096 - 1, modulus=2**4096 - 3, device=device)"


def test_importing_changes_nothing():
    done = script("""
        import ctypes, os, sys

        def state():
            names = ("SigBlk", "SigIgn", "SigCgt", "Threads")
            status = [line for line in open("/proc/self/status") if line.startswith(names)]
            return status, open("/proc/self/limits").read(), os.listdir("/proc/self/fd"), allocators()

        def allocators():
            functions = [ctypes.c_void_p() for _ in range(3)]
            getattr(ctypes.CDLL("libgmp.so.10"), "__gmp_get_memory_functions")(*map(ctypes.byref, functions))
            return [function.value for function in functions]

        before = state()
        import gpucrypt
        assert state() == before
        assert "libcuda.so" not in open("/proc/self/maps").read()
        assert gpucrypt.sign(["a", "b"], key=gpucrypt.load_key("rsa-2048.pem"), device="cpu")[1]
        assert allocators() == before[-1] and not {"numpy", "pandas", "pyarrow"} & set(sys.modules)
    """)
    assert done.stdout + done.stderr == ""


def test_ctrl_c_stops_a_call_and_leaves_the_package_usable(device):
    done = script(f"""
        import gpucrypt, os, signal, threading, time
        device = {device!r}
        signal.signal(signal.SIGINT, signal.default_int_handler)

        def interrupt():  # It can only run if the call has released the GIL.
            while not any(thread.name == "gpucrypt" for thread in threading.enumerate()):
                time.sleep(0.05)
            time.sleep(0.2)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt).start()
        try:
            {ENDLESS}
        except KeyboardInterrupt:
            print(list(gpucrypt.modexp([2, 3], exponent=2, modulus=7, device=device)))
    """)
    assert done.stdout == "[4, 2]\n"


@pytest.mark.parametrize(
    "call", ["load_key('p256.pem')", "release()", "sign([b''] * 50, key=key, device='cpu')"]
)
def test_the_interpreter_ends_while_a_daemon_calls(call):
    done = script(f"""
        import gpucrypt, threading, time
        key = gpucrypt.load_key("p256.pem")

        def work():
            while True:
                gpucrypt.{call}

        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.2)
        print("ends")
    """)
    assert done.stdout == "ends\n"


def test_calls_overlap(device):
    shared = key("p256")

    def round_trip(seed):
        messages = [f"{seed} {i}" for i in range(300)]
        signatures = gpucrypt.sign(messages, key=shared, device=device)
        return gpucrypt.verify([*messages[:-1], "other"], signature=signatures, key=shared, device=device)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(round_trip, range(12))) == [[True] * 299 + [False]] * 12


def test_forked_workers_have_fresh_randomness(device):
    script(f"""
        import gpucrypt, multiprocessing
        key = gpucrypt.load_key("rsa-2048.pem")

        def wrap(_):
            return gpucrypt.rsa_encrypt([b"same"] * 2, key=key)

        gpucrypt.rsa_encrypt(b"same", key=key, device={device!r})
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            wrapped = [each for result in [*pool.map(wrap, range(4), 1), wrap(0)] for each in result]
        assert len(set(wrapped)) == 10
        assert gpucrypt.rsa_decrypt(wrapped, key=key, device={device!r}) == [b"same"] * 10
    """)


def test_a_child_that_is_forked_during_the_first_call_can_call():
    script("""
        import gpucrypt, os, signal, threading, time

        def first_calls():
            for name in ("ed25519", "secp256k1", "p384"):
                gpucrypt.sign(["a", "b"], key=gpucrypt.load_key(f"{name}.pem"), device="cpu")

        def in_child(action):
            if (child := os.fork()) == 0:
                signal.alarm(60)
                try:
                    action()
                    os._exit(0)
                finally:
                    os._exit(1)
            assert os.waitpid(child, 0)[1] == 0

        def race(delay):
            threading.Thread(target=first_calls).start()
            time.sleep(delay)
            in_child(first_calls)

        for step in range(25):
            in_child(lambda: race(step**2 / 50_000))
    """)


def test_a_call_lets_forks_pass_and_loses_no_item():
    script("""
        import gpucrypt, os
        from concurrent.futures import ThreadPoolExecutor

        numbers, options = range(2, 2002), {"exponent": 2**1279 - 2, "modulus": 2**1279 - 1, "device": "cpu"}
        with ThreadPoolExecutor(1) as pool:
            inverses, forks = pool.submit(gpucrypt.modexp, numbers, **options | {"exponent": 2**1279 - 3}), 0
            while not inverses.done():
                if (child := os.fork()) == 0:
                    os._exit(gpucrypt.modexp(3, **options) != [1])
                assert os.waitpid(child, 0)[1] == 0
                forks += 1
        result = inverses.result()
        assert forks > 2 and result == [pow(number, -1, 2**1279 - 1) for number in numbers]
        assert sum(kernel["items"] for kernel in result.report["kernels"]) == len(numbers)
    """)


def test_a_child_that_is_forked_while_a_key_loads_for_ever_is_refused(tmp_path):
    """The main thread can only open the pipe if load_key has released the GIL."""
    done = script(f"""
        import gpucrypt, os, sys, threading
        os.mkfifo(pipe := {str(tmp_path / "pipe")!r})
        loader = threading.Thread(target=lambda: print(gpucrypt.load_key(pipe)))
        loader.start()
        with open(pipe, "wb") as feed:
            if (child := os.fork()) == 0:
                try:
                    gpucrypt.bigint_add(1, b=1)
                except gpucrypt.Error as error:
                    print(error)
                sys.exit()
            assert os.waitpid(child, 0)[1] == 0
            feed.write(open("p256.pem", "rb").read())
    """)
    assert re.fullmatch(r"this process was forked while .*\n<gpucrypt.Key 'pipe' .*\n", done.stdout)


SIGN_WITH_EVERY_KEY = """
    for name in ("ed25519", "secp256k1", "p256", "p521", "rsa-2048", "rsa-4096"):
        key = gpucrypt.load_key(f"{name}.pem")
        options = {"key": key, "device": "cpu", "batch_size": 8, "threads": 4}
        assert all(gpucrypt.verify("a", signature=gpucrypt.sign(["a"] * 40, **options), **options))
    print("done")
"""


def test_a_caller_needs_little_stack():
    start = "threading.stack_size(64 << 10); threading.Thread(target=work).start()"
    assert script(f"import gpucrypt, threading\ndef work():{SIGN_WITH_EVERY_KEY}{start}").stdout == "done\n"


@pytest.mark.parametrize(("kibibytes", "outcome"), [(64, "64 KiB of stack"), (512, "done")])
def test_too_small_a_default_stack_is_refused(kibibytes, outcome):
    done = script(f"""
import ctypes, gpucrypt
libc, attributes = ctypes.CDLL(None), ctypes.create_string_buffer(256)
libc.pthread_attr_init(attributes)
libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t({kibibytes} << 10))
libc.pthread_setattr_default_np(attributes)
try:{SIGN_WITH_EVERY_KEY}
except gpucrypt.Error as error:
    print(error)
""")
    assert outcome in done.stdout


def test_memory_does_not_grow_with_calls():
    done = script("""
        import gpucrypt

        def pages_after(calls):
            for _ in range(calls):
                inverses = gpucrypt.bigint_modinv([2, 0], modulus=7, errors="null")
                assert gpucrypt.bigint_add(inverses, b=1, errors="null").errors
            return int(open("/proc/self/statm").read().split()[1])

        pages_after(5000)  # The allocator grows at first.
        print(*(pages_after(500) for _ in range(6)))
    """)
    # The allocator now and then opens an arena for a new thread, but a leak grows in every round.
    assert min(after - before for before, after in pairwise(map(int, done.stdout.split()))) < 4


def test_a_small_call_needs_no_helper_after_a_quick_one_of_its_kind(monkeypatch):
    helpers = []
    start = threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: (helpers.append(self), start(self)))
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)

    def helpers_for(values, modulus):
        helpers.clear()
        gpucrypt.bigint_modinv(values, modulus=modulus, errors="null")
        return len(helpers)

    assert [helpers_for([2, 3], 1009) for _ in range(2)] == [1, 0]
    assert helpers_for([2, 3], 1013) == 0
    assert helpers_for([2, 3], 2**127 - 1) == 1
    assert helpers_for([2, 3**400], 1009) == 1
    assert helpers_for([2] * 20, 1009) == 1
    assert [helpers_for([None, None], 1019) for _ in range(2)] == [1, 1]
    assert [helpers_for([2] * 200_000, 1009) for _ in range(2)] == [1, 1]


def test_results_of_any_width_keep_their_places_while_their_column_grows(device):
    claims = [{"sub": str(i) * (i % 900)} for i in range(2000)]
    options = {"key": key("ed25519"), "device": device, "threads": 8, "batch_size": 7}
    assert gpucrypt.jwt_verify(gpucrypt.jwt_sign(claims, **options), **options) == claims


def test_progress_shows_a_bar(capsys):
    gpucrypt.bigint_add(range(2000), b=1, progress=True)
    assert capsys.readouterr().err.endswith(f"\rbigint_add 100% [{'#' * 30}] 2,000/2,000\n")


def test_the_librarys_warnings_are_pythons(tmp_path):
    exposed = tmp_path / "key.pem"
    exposed.write_bytes((KEYS / "p256.pem").read_bytes())
    (tmp_path / "notes.pem").write_text("no key")
    with pytest.warns(UserWarning, match="notes.pem") as caught:
        gpucrypt.load_key(tmp_path)
    assert caught[0].filename == __file__


def test_the_command_is_the_program_itself():
    assert gpucrypt.__version__ in python("-m", "gpucrypt", "--version").stdout
    command = [sys.executable, "-m", "gpucrypt", "bigint", "add"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write(b'{"a": 1, "b": 2}\n')
    assert process.returncode == -signal.SIGPIPE


def test_a_failed_build_and_the_manual_name_every_library():
    script_text = (ROOT / "scripts/install-dependencies").read_text()
    libraries = re.findall(r"\S+-dev", script_text[: script_text.index("for purpose")])
    assert "libgmp-dev" in libraries
    for name in ("pyproject.toml", "docs/installing.md"):
        assert set(libraries) <= set((ROOT / name).read_text(encoding="utf-8").split())


def test_a_call_that_stops_at_once_does_not_bring_in_its_results():
    done = script("""
        import gpucrypt, numpy, resource

        zeros = numpy.broadcast_to(numpy.zeros(1, "uint8"), (8_000_000, 1))
        try:
            gpucrypt.bigint_modinv(zeros, modulus=2**2048 + 1, device="cpu")
        except gpucrypt.ItemError:
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
    """)
    assert int(done.stdout) < 1000  # The results would take 2,000 MiB.
