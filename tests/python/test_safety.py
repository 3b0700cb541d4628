"""A slip of the caller's never passes a forgery, drops a check or shows a secret."""

import pytest
from conftest import key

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
