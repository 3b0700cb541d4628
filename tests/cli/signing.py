"""What the tests of signatures, tokens and their samples share."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from conftest import BINARY, SAMPLES, gpucrypt
from key_forms import KEYS

# The sample key for each algorithm.
JWT_DEFAULTS = {
    "RS256": "rsa-2048",
    "ES256": "p256",
    "ES384": "p384",
    "ES512": "p521",
    "ES256K": "secp256k1",
    "EdDSA": "ed25519",
}
JWT_ALGORITHMS = JWT_DEFAULTS | dict.fromkeys(["RS384", "RS512", "PS256", "PS384", "PS512"], "rsa-2048")

READ_FILES = ["--field", "file=file"]


class Way:
    """Runs commands, with hex for bytes, on one device and kernel. Checks that nothing stood in for it."""

    def __init__(self, name):
        self.name = name

    def flags(self, command, arguments):
        if self.name == "gpu":
            return ["--device", "gpu"]
        has_own_points = command != "sign" and ("--curve" in arguments or "recoverable" in arguments)
        own = "window" if has_own_points else "comb"
        return ["--device", "cpu", "--kernel", "library" if self.name == "library" else own]

    def __call__(self, command, *arguments, stdin, status=0, on_cpu=0):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "report.json")
            flags = ["--encoding", "hex", "--report", path, *self.flags(command, arguments)]
            run = gpucrypt(command, *arguments, *flags, stdin=stdin, status=status)
            report = json.loads(path.read_text())
        assert report["recomputed"] == 0
        assert all(used["arith"] != "words" for used in report["kernels"])
        assert self.name != "gpu" or report["items_on_cpu"] == on_cpu
        return run.results

    def sign(self, *arguments, stdin, **options):
        return [
            bytes.fromhex(result["signature"]) for result in self("sign", *arguments, stdin=stdin, **options)
        ]

    def verdicts(self, *arguments, stdin, **options):
        """True, False or the code of an error, for each record."""
        results = self("verify", *arguments, stdin=stdin, status=None, **options)
        return [result["valid"] if "valid" in result else result["error"]["code"] for result in results]


def key(name):
    return ["--key", KEYS / f"{name}.pem"]


def run_script(*command, stdin=b"", status=0, folder=None):
    environment = os.environ | {"PATH": f"{Path(BINARY).parent}:{os.environ['PATH']}"}
    done = subprocess.run(command, input=stdin, env=environment, cwd=folder, capture_output=True, check=False)
    assert done.returncode == status, done.stderr
    return done


def run_sample(name, *arguments, **options):
    return run_script(SAMPLES / "signing" / name, *arguments, **options)


def signed(message, signature, **more):
    return {"message": message.hex(), "signature": signature.hex(), **more}


def messages(*all_bytes):
    return [{"message": message.hex()} for message in all_bytes]
