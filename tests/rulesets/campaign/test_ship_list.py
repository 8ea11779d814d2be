import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.rulesets.campaign.scenario.ship_list import LIST_BYTES, MOST_CLASSES, MOST_ROWS, read_ship_list
from grammar.refusal import Refusal

HEAD = "Type,Name,Point Cost,Masts,Cargo,Base Move,Cannons,Ability\n"
LIST = (
    HEAD + "Ship,Kestrel  ,15.0,3.0,4.0,L,2L-2S-2S,Lucky\n"
    "Crew,Old Tom,3,,,,,Captain\n"
    'Ship,Santa Inés,6,2,0,S+L,"3L,4S",\n'
)
CLASSES = {
    "Kestrel": {"points": 15, "cannons": "2L-2S-2S", "cargo": 4, "move": "L"},
    "Santa Inés": {"points": 6, "cannons": "3L-4S", "cargo": 0, "move": "S+L"},
}
SAVED = {
    "plain": LIST.encode(),
    "semicolons and decimal commas": LIST.replace(",", ";").replace(".0", ",0").encode(),
    "tabs in UTF-16": LIST.replace(",", "\t").encode("utf-16"),
    "Windows": LIST.replace("\n", "\r\n").encode("cp1252"),
    "byte order mark": LIST.encode("utf-8-sig"),
    "a title and a hint": ("sep=,\nOur ships; all of them,,\n\n" + LIST).encode(),
    "capitals and other headings": LIST.replace("Point Cost", "POINTS").replace("Base Move", " move ").encode(),
    "loose spelling": LIST.replace("2L-2S-2S", "2l – 2s 2s").replace("S+L", "s + l").encode(),
    "units": LIST.replace("15.0", "15 pts")
    .replace("Point Cost", "Point_Cost (pts)")
    .replace("Cargo", "Cargo:")
    .encode(),
    "from a web page": LIST.replace("Kestrel", "<b>Kestrel</b>&nbsp;").replace("é", "&eacute;").encode(),
    "wide marks and brackets": LIST.replace("S+L", "Ｓ＋Ｌ").replace("2L-2S-2S", "(2L)(2S)(2S)").encode(),
    "exponents": LIST.replace("15.0", "1.50E+01").encode(),
    "two sheets pasted together": (
        LIST.rpartition("Ship,Santa")[0] + "Name,Cargo,Cost,Cannons,Move\nSanta Inés,0,6,3L-4S,S+L"
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_list_reads_the_same_however_it_is_saved(form):
    found = read_ship_list(SAVED[form])
    assert (found.classes, found.left_out, found.others) == (CLASSES, [], 1)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ship,Raft,3,1,1,T,3S", 'Base Move is "T"'),
        ("Ship,Raft,3.5,1,1,S,3S", 'Point Cost is "3.5"'),
        ("Ship,Raft,1.000,1,1,S,3S", 'Point Cost is "1.000"'),
        ("Ship,Raft,0,1,1,S,3S", "1 or more"),
        ("Ship,Raft,3,1,,S,3S", "Cargo is empty"),
        ("Ship,Raft,3,1,1,S,7S", 'Cannons is "7S"'),
        ("Ship,Raft,3,3,1,S,3S-3S", "3 masts and 2 cannons"),
        ("Ship,Raft,3,,1,S,3S,3L", "run on into the next column"),
        ("Ship,Raft #2,3,1,1,S,3S", "holds a #"),
        ("Ship,,3,1,1,S,3S", "no name"),
        ("Shp,Raft,3,1,1,S,3S", 'Type is "Shp"'),
        ("Ship,SANTA INES,7,2,0,S+L,3L-4S", "row 4 has that name, with other figures"),
    ],
)
def test_a_ship_left_out_has_her_row_and_the_cause(row, cause):
    found = read_ship_list((LIST + "\n" + row).encode())
    (left_out,) = found.left_out
    assert (found.classes, left_out.row, left_out.reprint) == (CLASSES, 6, False)
    assert cause in left_out.cause


def test_the_first_of_a_name_that_can_be_played_is_kept():
    rows = "Ship,Raft,3,1,1,T,3S\nShip,Raft,4,1,1,S,3S\nShip,Raft ,4.0,1,1,S,3S\n"
    found = read_ship_list((HEAD + rows).encode())
    assert found.classes["Raft"]["points"] == 4
    assert [(each.row, each.reprint) for each in found.left_out] == [(2, False), (4, True)]


@pytest.mark.parametrize(
    ("headings", "cells", "abilities", "unplayed"),
    [
        ("Keywords,Ability 1,Ability 2", "Galley,N/A,Her guns have long range", ["oars", "long cannons"], []),
        ("Ability,Ability,Faction,Faction", "-,Galley,,", ["oars"], []),
        ("Abilities", '"Galley\nHer guns have\nlong range"', ["oars", "long cannons"], []),
        ("Ability", "Her guns have long range, by day", [], ["Her guns have long range, by day"]),
        ("Ability", "None.", [], []),
    ],
)
def test_all_of_her_ability_text_is_read(headings, cells, abilities, unplayed):
    data = f"Name,Cost,Cargo,Move,Guns,{headings}\nRaft,3,1,S,3S,{cells}".encode()
    raft = read_ship_list(data, abilities=True).classes["Raft"]
    assert (raft["abilities"], raft["unplayed"]) == (abilities, unplayed)


def test_a_reprint_with_another_ability_says_whose_is_kept():
    found = read_ship_list((LIST + "Ship,Kestrel,15,3,4,L,2L-2S-2S,Galley").encode(), abilities=True)
    assert (found.classes["Kestrel"]["unplayed"], found.left_out[0].reprint) == (["Lucky"], True)
    assert "row 2, whose faction and abilities are kept" in found.left_out[0].cause


REFUSED = {
    "No row of headings": lambda: "",
    "no column is called Cargo": lambda: LIST.replace("Cargo", "Room"),
    "two columns for Name": lambda: LIST.replace("Ability", "name"),
    "no ship that can be played": lambda: HEAD,
    "Row 2 opens a quotation mark": lambda: LIST.replace("Lucky", '"Lucky'),
    "Save the list as CSV": lambda: "PK\x03\x04",
    "larger than the limit": lambda: LIST + " " * LIST_BYTES,
    "more rows than the limit": lambda: LIST + "\n" * MOST_ROWS,
    "different ships": lambda: HEAD + "".join(f"Ship,Raft {n},3,1,1,S,3S\n" for n in range(MOST_CLASSES + 1)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_list_that_cannot_be_read_is_refused(cause):
    with pytest.raises(Refusal, match=cause):
        read_ship_list(REFUSED[cause]().encode())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.binary(max_size=30))
def test_stray_bytes_never_change_the_figures_above_them(junk):
    try:
        found = read_ship_list(LIST.encode() + junk)
    except Refusal:
        return
    assert list(found.classes.values())[: len(CLASSES)] == list(CLASSES.values())
