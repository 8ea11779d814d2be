"""Files as people save them."""

import pytest

from grammar.refusal import Refusal
from grammar.text import decode, exact_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_in_any_encoding(encoding):
    assert decode("Señora\u00a0’s: n\r\nend\r\x1a".encode(encoding), "orders.txt") == "Señora ’s: n\nend\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["", "ñDover: Nn\n Dover: Nn\nßЧайкаDover: Nn\n", "\u200b海王••—", "# charset=windows-1252\r\né\xa0"]
)
def test_unicode_is_read_exactly_however_odd_it_looks(text, encoding):
    assert exact_text(text.encode(encoding), "orders.txt") == text


@pytest.mark.parametrize("data", ["Dover: Nn".encode("utf-16-le"), b"Dover\x81: Nn", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(Refusal, match=r"orders\.txt is not text.*Save it again as UTF-8"):
        decode(data, "orders.txt")


def test_a_terminals_colours_are_dropped_and_wide_marks_are_kept_only_in_their_own_script():
    typed = "\x1b[1;32mInés\x1b[0m：Ｎｎ，hire oarsman\nｓａｙ Spain：你好，朋友！！\x1b[2J"
    assert decode(typed.encode(), "orders.txt") == "Inés:Nn,hire oarsman\nsay Spain:你好，朋友！！\x1b[2J"
