"""A slip of the caller's never passes a forgery, drops a check or shows a secret."""

import numpy as np
import pytest
from conftest import KEYS, key

import gpucrypt

KEY = key("p256")
(TOKEN,) = gpucrypt.jwt_sign({"sub": "a"}, key=KEY)
(FORGED,) = gpucrypt.jwt_sign({"sub": "a"}, key=key("secp256k1"))


@pytest.mark.parametrize(
    "result",
    [
        gpucrypt.jwt_verify(FORGED, key=KEY, errors="null"),
        gpucrypt.jwt_verify([TOKEN, FORGED], key=KEY, errors="null"),
        gpucrypt.jwt_verify(FORGED, key=KEY, errors="null").column("claims"),
        gpucrypt.rsa_decrypt(bytes(256), key=key("rsa-2048"), errors="null"),
        gpucrypt.verify("a", signature=b"", key=KEY),
        gpucrypt.verify([], signature=[], key=KEY),
    ],
)
def test_a_failure_never_passes_an_if(result):
    with pytest.raises(gpucrypt.Error, match="neither true nor false"):
        bool(result)
    with pytest.raises(gpucrypt.Error, match="not one value"):
        assert result != False  # noqa: E712


def test_a_result_without_failures_is_true_as_a_list_is():
    assert gpucrypt.jwt_verify(TOKEN, key=KEY, errors="null")
    assert not gpucrypt.jwt_verify([], key=KEY)


GROUP = {"curve": "ristretto255"}
(POINT,) = gpucrypt.hash_to_curve("a", suite="ristretto255-sha512")


@pytest.mark.parametrize(
    ("function", "arguments", "lost"),
    [
        (gpucrypt.hash_to_curve, {"message": "a", "suite": "ristretto255-sha512"}, "scalar"),
        (gpucrypt.ecmul, {"scalar": 7, **GROUP}, "point"),
        (gpucrypt.ecmul, {"scalar": [7], "curve": "X25519"}, "x"),
        (gpucrypt.ecmul, {"scalar": [7], "curve": "X25519"}, "key"),
        *(
            (gpucrypt.jwt_verify, {"token": TOKEN, "key": KEY}, name)
            for name in ("audience", "issuer", "alg")
        ),
        (gpucrypt.rsa_decrypt, {"ciphertext": [], "key": key("rsa-2048")}, "expect_length"),
    ],
)
def test_none_drops_no_check_and_no_operand(function, arguments, lost):
    assert function(**arguments).errors == {}
    with pytest.raises(TypeError, match=f"^{lost}: is None"):
        function(**arguments, **{lost: None})


def test_a_lost_point_or_scalar_never_gives_a_multiple_of_the_generator():
    with pytest.raises(TypeError, match="point: is None"):
        gpucrypt.ecmul(None, scalar=7, **GROUP)
    for point in (POINT, [POINT]):
        with pytest.raises(gpucrypt.Error, match="scalar"):
            gpucrypt.ecmul(point, scalar=None, **GROUP)
        with pytest.raises(gpucrypt.Error, match="scalar"):
            gpucrypt.ecmul(point=point, scalar=None, **GROUP)


def test_a_lost_key_gives_no_unblinded_points():
    with pytest.raises(gpucrypt.Error, match="key: is None"):
        gpucrypt.hash_to_curve(["a"], suite="p256-pjc", key=None)


def test_one_call_s_scalars_do_not_bind_the_next():
    def point(**scalar):
        return gpucrypt.hash_to_curve([b"a"], suite="ristretto255-sha512", **scalar)[0]

    assert point() == point(scalar=[1]) == point() != point(scalar=[2])


def test_none_is_the_default_where_that_is_harmless():
    unset = dict.fromkeys(["hash", "device", "threads", "key_name", "digest", "detached", "private"])
    assert gpucrypt.sign("a", key=KEY, **unset) == gpucrypt.sign("a", key=KEY)
    rsa = key("rsa-2048")
    assert gpucrypt.rsa_decrypt(gpucrypt.rsa_encrypt("a", key=rsa, label=None), key=rsa) == [b"a"]


def test_one_nonce_serves_one_item():
    public, nonce = gpucrypt.load_key(KEYS / "paillier.pub.json"), 7**700
    row = np.frombuffer(nonce.to_bytes(256, "big"), "uint8")
    for shared in (nonce, row.tobytes(), np.broadcast_to(row, (2, 256))):
        with pytest.raises(gpucrypt.Error, match=r"^nonce: one value cannot serve several items"):
            gpucrypt.paillier_encrypt([1, 2], nonce=shared, key=public)
    each = gpucrypt.paillier_encrypt([1, 2], nonce=[nonce, nonce + 1], key=public)
    assert gpucrypt.paillier_encrypt([1], nonce=nonce, key=public) == each[:1]


SECRET = "c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721"


@pytest.mark.parametrize(
    "slip",
    [
        lambda: gpucrypt.load_key(KEYS / "p256.pem", SECRET + "\ud800"),
        lambda: gpucrypt.sign("a", key=SECRET),
        lambda: gpucrypt.sign("a", private=SECRET, curve="P-256"),
        lambda: gpucrypt.ecmul(POINT, scalar=SECRET, **GROUP),
        lambda: gpucrypt.ecmul(POINT, scalar=f"0x{SECRET}z", **GROUP),
        lambda: gpucrypt.ecmul([SECRET], **GROUP),
    ],
)
def test_no_error_repeats_a_secret(slip):
    with pytest.raises(gpucrypt.Error) as caught:
        slip()
    assert SECRET[:8] not in repr(caught.value)
