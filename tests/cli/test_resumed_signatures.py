"""A resumed job keeps its hash and padding, also where no option names them."""

import json
import resource

from conftest import gpucrypt, jsonl
from key_forms import load_sample, to_jwk


def interrupt(folder, job, records):
    """Leaves a partial output, and returns the arguments that resume it."""
    (folder / "in").write_text(jsonl(records))
    arguments = [*job, folder / "in", "-o", folder / "out", "--batch-size", 4]
    gpucrypt(*arguments, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)))
    return [*arguments, "--resume"]


def test_addresses_of_two_hashes_are_not_mixed(tmp_path):
    job = ["recover", "--curve", "secp256k1", "--address"]
    records = [{"r": 1, "s": 1, "v": 0, "text": str(i)} for i in range(100)]
    resume = interrupt(tmp_path, [*job, "--hash", "sha256"], records)
    gpucrypt(*job, *resume[len(job) + 2 :], status=2)
    gpucrypt(*resume)
    assert (tmp_path / "out").read_bytes() == gpucrypt(*job, "--hash", "sha256", stdin=records).stdout


def test_an_alg_counts_only_if_it_changes_the_signatures(tmp_path):
    def save(**members):
        (tmp_path / "key").write_text(json.dumps(to_jwk(load_sample("rsa-2048")) | members))

    save()
    job = ["sign", "--key", tmp_path / "key"]
    records = [{"text": str(i)} for i in range(20)]
    resume = interrupt(tmp_path, job, records)
    for other in ("PS256", "RS384"):
        save(alg=other)
        gpucrypt(*resume, status=2)
    save(alg="RS256")
    gpucrypt(*resume)
    assert (tmp_path / "out").read_bytes() == gpucrypt(*job, stdin=records).stdout
