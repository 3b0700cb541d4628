"""Parties of `gpucrypt psi`, and their files as the manual describes them."""

import ctypes
import struct
from dataclasses import astuple, dataclass
from pathlib import Path

from conftest import gpucrypt

HEADER = struct.Struct("<16sIIQ16s16s")


class Xxh128(ctypes.Structure):
    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_uint64))


def checksum(data):
    function = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
    function.restype = Xxh128
    value = function(data, ctypes.c_size_t(len(data)))
    return struct.pack(">QQ", value.high, value.low)


@dataclass
class Envelope:
    magic: bytes
    version: int
    normalized: int
    count: int
    sender: bytes
    answered: bytes
    entries: list[bytes]

    @staticmethod
    def read(path):
        data = path.read_bytes()
        assert data[-16:] == checksum(data[:-16])
        width = 32 if data.startswith(b"gpucrypt offer\n\0") else 16
        entries = [data[at : at + width] for at in range(HEADER.size, len(data) - 16, width)]
        return Envelope(*HEADER.unpack_from(data), entries)

    def write(self, path):
        data = HEADER.pack(*astuple(self)[:-1]) + b"".join(self.entries)
        path.write_bytes(data + checksum(data))
        return path


class Party:
    def __init__(self, table: Path, contents, device="cpu"):
        table.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        self.table, self.device = table, device
        self.state, self.offer, self.answer = map(table.with_suffix, (".state", ".offer", ".answer"))

    def words(self, step, file, *options):
        output = ["-o", getattr(self, step)] if step != "match" and "-o" not in options else []
        return ["psi", step, file, "--state", self.state, "--device", self.device, *output, *options]

    def run(self, step, file, *options, **how):
        return gpucrypt(*self.words(step, file, *options), **how)

    def offers(self, *options, **how):
        return self.run("offer", self.table, *options, **how)

    def refusal(self, step, file, *options, **how):
        """The message of a step that must fail, and leave all files as they were."""
        before = {path: path.stat().st_mtime_ns for path in self.table.parent.rglob("*") if path.is_file()}
        had_state = self.state.exists()
        run = self.run(step, file, *options, status=2, **how)
        after = {path: path.stat().st_mtime_ns for path in self.table.parent.rglob("*") if path.is_file()}
        assert (run.stdout, after, self.state.exists()) == (b"", before, had_state)
        assert list(self.table.parent.rglob("*.partial")) == []
        return run.stderr


def exchange_answers(one, other):
    one.run("answer", other.offer)
    other.run("answer", one.offer)
