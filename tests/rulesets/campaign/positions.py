"""Crowded positions and sheets made from a seed, in which every order has a chance of working."""

from math import cos, sin, tau
from random import Random

import shapely

from campaign.rulesets.campaign.abilities import KINDS, STATES
from campaign.rulesets.campaign.ships import COSTS
from tests.tools.cases import CAMPAIGN, read_toml

SIZE = 26, 18
NATIONS = "England", "Spain", "France"
CLASSES = read_toml(CAMPAIGN)["classes"]
TRADES = list(COSTS)
POINTS = "n", "ne", "e", "se", "s", "sw", "w", "nw"
# Every setting away from its default, but `fixed_roll`, which would leave the dice untried.
EVERY_SETTING = {
    "short": 2.2,
    "long": 3.1,
    "to_hit": "equal",
    "damage": "roll",
    "hull_repair": "per-point",
    "price": 2,
    "siege": 4,
    "fleetless": 2,
    "parting_shot": True,
    "friendly": "truce",
    "fort_cost": 9,
    "fort_cannons": 5,
    "blockade": True,
    "sight": 5,
    "wary_pilot": True,
    "flagged_names": True,
    "abilities": True,
    "unique": True,
    "muster": 30,
    "last_turn": 25,
    "score": "worth",
    "dominion": 3,
    "dominion_from": 2,
    "dominion_turns": 8,
    "convoys": 3,
    "prize_crews": True,
    "alliances": True,
}


def blob(chance, x, y, reach):
    corners = chance.randint(3, 7)
    turns = [(corner + chance.uniform(0, 0.5)) * tau / corners for corner in range(corners)]
    return [[round(x + reach * cos(turn), 3), round(y + reach * sin(turn), 3)] for turn in turns]


def any_ability(chance):
    kind = chance.choice(KINDS)
    bonus = kind.endswith(("cannon", "boarding", "treasure")) and not kind.startswith(("proof", "trades"))
    figure = {"move": "+S", "move only": "S", "boards from": "S"}.get(kind, "+1" if bonus else "")
    cases = ["against English", "against forts", "within S"] if kind in ("cannon", "proof") else []
    return f"{kind} {figure} {chance.choice([*cases, *STATES, 'with captain', *[''] * 8]) * (kind != 'no crew')}"


def able_classes(seed):
    chance = Random(f"{seed} abilities")
    return {name: built | {"abilities": [any_ability(chance) for _ in range(5)]} for name, built in CLASSES.items()}


def position(seed, **rules):
    chance = Random(seed)
    sites = [(x + chance.uniform(-1, 1), y + chance.uniform(-1, 1)) for x in (4, 10, 16, 22) for y in (5, 13)]
    chance.shuffle(sites)
    islands = {
        f"Isle {name}": {"coast": blob(chance, *site, 1.6)} for name, site in zip("ABCDFGH", sites, strict=False)
    }
    hazard = {"Teeth": {"outline": blob(chance, *sites[-1], 1.2)}}
    land = shapely.union_all([shapely.Polygon(each["coast"]) for each in islands.values()])
    land = land.union(shapely.Polygon(hazard["Teeth"]["outline"]))

    def at_sea(near=None, spread=2.2):
        while True:
            x, y = near or (SIZE[0] / 2, SIZE[1] / 2)
            place = [round(x + chance.uniform(-spread, spread), 3), round(y + chance.uniform(-spread, spread), 3)]
            if not land.intersects(shapely.Point(place)) and 0 < place[0] < SIZE[0] and 0 < place[1] < SIZE[1]:
                return place

    nations = {
        nation: {"home": home, "gold": chance.randint(0, 25), "harbour": at_sea(site)}
        for nation, home, site in zip(NATIONS, islands, sites, strict=False)
    }
    for island in list(islands.values())[len(NATIONS) :]:
        island["treasure"] = chance.sample(range(1, 7), chance.randint(0, 3))
        island["marooned"] = chance.sample(TRADES, chance.randint(0, 1))
        if chance.random() < 0.6:
            island["owner"] = chance.choice(NATIONS)
            if chance.random() < 0.5:
                island |= {"fort": chance.randint(0, 4), "garrison": chance.sample(TRADES, 1)}
    ships = {}
    for number in range(15):
        kind = chance.choice(list(CLASSES))
        masts = CLASSES[kind]["cannons"].count("-") + 1
        ships[f"Ship {number}"] = {
            "nation": NATIONS[number % 3],
            "class": kind,
            "at": at_sea(ships[f"Ship {number - 1}"]["at"], 1) if number % 4 == 3 else at_sea(chance.choice(sites)),
            "masts": chance.choice([masts, masts, chance.randint(0, masts)]),
            "damage": chance.randint(0, 5),
            "crew": chance.sample(TRADES, chance.randint(0, 1)),
            "coins": [chance.randint(1, 5)] * chance.randint(0, 1),
        }
    classes = able_classes(seed) if rules.get("abilities") else CLASSES
    for ship in ships.values():
        if any(each.startswith("no crew") for each in classes[ship["class"]].get("abilities", ())):
            ship["crew"] = []
    if rules.get("unique"):
        classes = classes | {"Ark": CLASSES["cutter"]}
    if rules.get("alliances"):
        bonds = [{}, {"England": {"allies": ["France"]}, "France": {"allies": ["England"]}}]
        bonds.append({"Spain": {"team": "Bourbon"}, "France": {"team": "Bourbon"}})
        nations = {name: nation | bonds[seed % 3].get(name, {}) for name, nation in nations.items()}
    return {
        "name": "Melee",
        "ruleset": "campaign",
        "secret": seed,
        "size": list(SIZE),
        "rules": rules,
        "classes": classes,
        "nations": nations,
        "islands": islands,
        chance.choice(["rocks", "reefs"]): hazard,
        "ships": ships,
        "truces": [{"nations": ["England", "France"], "turns": 2, "tribute": {"from": "France", "gold": 3}}]
        * (seed % 2),
    }


def sheets(state, seed):
    """A list of lines for each nation. Only the nation's own lines depend on their order."""
    chance, ships = Random(f"{seed} {state['turn']}"), dict(sorted(state["ships"].items()))
    written = {nation: [] for nation in NATIONS if not state["nations"][nation]["out"]}
    for name, ship in ships.items():
        near = sorted(ships, key=lambda other: shapely.Point(ships[other]["at"]).distance(shapely.Point(ship["at"])))
        other, trade = chance.choice(near[1:3] or near), chance.choice(ship["crew"] or TRADES)
        legs = [chance.choice(POINTS) for _ in state["classes"][ship["class"]]["move"].split("+")]
        work = [
            "explore",
            "repair",
            "rescue",
            "scuttle",
            "cast off",
            f"tow {other}",
            f"land {trade}",
            f"embark {trade}",
        ]
        fight = ["hold fire", "return fire", f"target {other}", f"board {other}", f"sacrifice {trade}"]
        orders = [" ".join(legs)] * (chance.random() < 0.6) + chance.sample(work, 3) + chance.sample(fight, 2)
        orders += [f"steal from {other}", "raid"] if state["rules"].get("abilities") else []
        written[ship["nation"]].append(f"{name}: {', '.join(orders)}")
    for nation, lines in written.items():
        other, ship = chance.choice(NATIONS), chance.choice(list(ships) or ["Ship 0"])
        own = [
            f"offer {other}: truce 2 turns, give 2 gold, ask 1 gold per turn",
            f"accept {other}",
            f"break truce {other}",
        ]
        own += ["buy cutter named Spare", "build fort Isle G", f"{ship}: repair hull, hire {chance.choice(TRADES)}"]
        lines.append("\n".join([*chance.sample(own, 4), f"say {other}: from {nation}"]))
    return with_every_order(written, state, seed) if state["rules"]["alliances"] else written


def with_every_order(written, state, seed):
    """Half the ships have a plan or a voyage in place of their orders, and the nations deal in all that they can."""
    chance, planned = Random(f"{seed} {state['turn']} more"), plans(state, seed)
    for nation, lines in written.items():
        for at, plan in enumerate(planned.get(nation, ())):
            goal, home = chance.choice([*sorted(state["convoys"]), "Isle H"]), chance.choice("ABC")
            others = [f"sail to {goal}", f"raid Isle {home}", "resume", "exchange captain", "explore, north", "dance"]
            lines[at] = chance.choice([*[lines[at]] * 3, plan, plan, f"{plan.split(':')[0]}: {chance.choice(others)}"])
        other = chance.choice([each for each in NATIONS if each != nation])
        island = chance.choice([name for name, each in sorted(state["islands"].items()) if each["owner"]])
        side = "give" if state["islands"][island]["owner"] == nation else "ask"
        deals = [f"offer {other}: alliance", f"offer {other}: {side} island {island}", "leave alliance", "vote end"]
        answers = [f"{chance.choice(['accept', 'accept', 'decline'])} {each}" for each in NATIONS if each != nation]
        rest = ["buy Ark with captain then hunt Ship 4", "buy 2 cutters", "all ships: always return fire", "pass"]
        more = [*chance.sample(deals, 2), *answers, *chance.sample(rest, 2), *["resign"] * (chance.random() < 0.05)]
        lines[-1] = "\n".join([*more, lines[-1]])
    return written


def joined(written):
    return {nation: "\n".join(lines) for nation, lines in written.items()}


def plans(state, seed):
    """A sheet for each nation, of one plan and some `always` order for each ship."""
    chance, ships = Random(f"{seed} {state['turn']} plans"), sorted(state["ships"])
    islands, written = sorted(state["islands"]), {}
    for name in ships:
        other, trade, island = chance.choice(ships), chance.choice(TRADES), chance.choice(islands[len(NATIONS) :])
        steps = [f"{verb} {other}" for verb in ("follow", "hunt", "sail to", "target", "board", "tow")]
        steps += [f"explore {island}", f"sail to {island}", "sail home", "north", "sw", "e", "stay", "hold fire"]
        steps += ["repair", "repair hull", "rescue", "cast off", "scuttle", f"hire {trade}", f"land {trade}"]
        ending = chance.choice([[], [], ["repeat"], [f"patrol {island} and home"]])
        plan = " then ".join(chance.sample(steps, chance.randint(1, 4)) + ending)
        always = chance.choice(["hold fire", "return fire", "fire at will", f"sacrifice {trade}", "retreat at 1 mast"])
        written.setdefault(state["ships"][name]["nation"], []).append(f"{name}: {plan}, always {always}")
    return written
