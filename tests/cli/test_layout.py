"""Includes point one way, as docs/architecture.md says."""

import re

from conftest import ROOT

# Each folder may include those after it, and no other.
ORDER = """
    cli
    core/tools/survey core/tools/bench core/tools/fieldgen
    core/frontends/exports core/frontends/api
    core/frontends/formats core/frontends/formats/sinks core/frontends/formats/sources
    core/frontends/formats/syntax
    core/families core/families/psi core/families/key_pairs
    core/families/tokens core/families/signatures core/families/hash_to_curve
    core/families/rewrap core/families/hpke core/families/kem
    core/families/points core/families/paillier core/families/rsa core/families/integers
    core/command core/parameters/keys core/parameters/curves core/engine core/batch
    core/plumbing/files core/plumbing/text core/plumbing/support
    kernels/runtime kernels/entries kernels/study kernels/codecs
    kernels/hpke kernels/cipher kernels/ml_dsa kernels/ml_kem
    kernels/signature kernels/map kernels/curve kernels/paillier kernels/rsa kernels/modexp kernels/any_length
    kernels/rns kernels/power kernels/field kernels/hash kernels/bignum kernels/stage kernels/target
""".split()  # noqa: SIM905


def folder_of(path):
    return max((folder for folder in ORDER if path.startswith(folder + "/")), key=len)


def includes():
    for top in ("cli", "core", "kernels"):
        for path in sorted((ROOT / top).rglob("*")):
            if path.suffix in (".cpp", ".hpp", ".cu"):
                for included in re.findall(r'^#include [<"](.*)[>"]', path.read_text(), re.MULTILINE):
                    yield str(path.relative_to(ROOT)), included


def test_no_folder_includes_one_above_it():
    own = [(path, included) for path, included in includes() if re.match("cli/|core/|kernels/", included)]
    assert len(own) > 500
    assert [pair for pair in own if ORDER.index(folder_of(pair[0])) > ORDER.index(folder_of(pair[1]))] == []


def test_only_the_command_line_knows_the_formats():
    users = {
        folder_of(path) for path, included in includes() if included.startswith("core/frontends/formats/")
    }
    assert {folder for folder in users if not folder.startswith("core/frontends/formats")} == {"cli"}


def test_no_signature_scheme_includes_another():
    def scheme_of(path):
        return re.findall(r"^core/families/signatures/(\w+)/", path)

    pairs = [(scheme_of(path), scheme_of(included)) for path, included in includes()]
    within_schemes = [(one, other) for one, other in pairs if one and other]
    assert len(within_schemes) > 30
    assert [(one, other) for one, other in within_schemes if one != other] == []


def test_only_the_runtime_calls_cuda():
    assert {folder_of(path) for path, included in includes() if included.startswith("cuda")} == {
        "kernels/runtime"
    }
