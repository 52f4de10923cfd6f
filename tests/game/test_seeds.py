import pytest

from kingsley.game.dealing import parse_seed
from kingsley.game.errors import InputError


@pytest.mark.parametrize(
    ("pasted", "seed"),
    [
        (10**20 - 1, 10**20 - 1),
        ("#ms617", 617),
        (" MS 31999\n", 31999),
        ("#12345-67890-12345-67890", 12345678901234567890),
        ("1,234\u00a0567", 1234567),
        ("1.000_000", 1000000),
        ("0" * 5000 + "7", 7),
    ],
    ids=lambda value: str(value)[:20],
)
def test_pasted_seeds(pasted, seed):
    assert parse_seed(pasted) == seed


@pytest.mark.parametrize(
    "seed",
    [0, -1, 10**20, 10**5000, True, None, 1.234, "", "#", "ms", "0", "-5", "1.5", "1..9", "1e3", "9" * 21, "9" * 5000],
    ids=lambda seed: type(seed).__name__,
)
def test_bad_seeds(seed):
    with pytest.raises(InputError, match="whole numbers from 1"):
        parse_seed(seed)


def test_a_large_ms_number_is_another_deal():
    with pytest.raises(InputError, match="other deals"):
        parse_seed("#ms32000")
