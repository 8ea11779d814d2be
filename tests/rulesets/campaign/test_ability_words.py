import pytest

from campaign.rulesets.campaign.abilities import KINDS, Ability, Foe, read_ability
from grammar.refusal import Refusal


def test_words_are_read_in_any_case_and_order_and_written_in_one():
    ability = read_ability("Cannon+2, with a Captain, against non-spain Forts within s")
    assert ability == Ability("cannon", 2, "", Foe("Spanish", True, "forts"), ("within S",), (), "captain")
    assert str(ability) == "cannon +2 against non-Spanish forts within S with captain"


def test_every_kind_reads_back():
    for kind in set(KINDS) - {"no crew"}:
        read = []
        for figure in ("", " +1", " +L", " S"):
            try:
                read.append((str(read_ability(f"{kind}{figure} when empty")), f"{kind}{figure} when empty"))
            except Refusal:
                continue
        ((written, typed),) = read
        assert written == typed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("bording +1", "Did you mean .?boarding"),
        ("cannon", "from 1 to 5"),
        ("cannon +10", "from 1 to 5"),
        ("move +2", "S or L"),
        ("move +S when emty", "Did you mean .?when empty"),
        ("cannon +1 against French when emty", "Did you mean .?when empty"),
        ("cannon +1 against", "not a condition"),
        ("oars against French", "goes only with"),
        ("oars with captain with helmsman", "only one"),
        ("no crew when docked", "takes no condition"),
    ],
)
def test_bad_words_are_refused_with_the_cause(words, cause):
    with pytest.raises(Refusal, match=cause):
        read_ability(words)
