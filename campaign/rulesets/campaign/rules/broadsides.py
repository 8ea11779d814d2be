"""Clauses 2.7, 11.2 and 11.3: the dice of each broadside, and the harm that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.core.dice import Roll
from campaign.rulesets.campaign.abilities import Ability
from campaign.rulesets.campaign.events import Broadside, Feat, Shot
from campaign.rulesets.campaign.matchups import Edge, Volley, shields, volley
from campaign.rulesets.campaign.powers import OUTRIGGERS, PANELS
from campaign.rulesets.campaign.rules.gunnery import Aim, Gunnery
from campaign.rulesets.campaign.ships import Cannon, Ship
from campaign.rulesets.campaign.turn import Turn

_DODGES_ON = 5


class Harm(Struct):
    """All that one ship or fort suffers in a battle. A fort loses cannons for `masts`."""

    damage: int = 0
    masts: int = 0
    crew: int = 0
    cargo: int = 0
    misfires: int = 0
    picked: int = 0


class _Fired(Struct):
    aim: Aim
    volley: Volley
    shots: list[Shot]
    edges: list[Edge]

    def credit(self, ability: Ability, own: bool) -> None:
        self.edges.append(Edge("own" if own else "target's", str(ability)))


def fire(turn: Turn, gunnery: Gunnery, aims: Sequence[Aim]) -> dict[str, Harm]:
    """Roll and tell every broadside. No mast falls yet, so none fires the worse for another's."""
    rules = turn.world.rules
    ships_on = Counter(aim.target.piece.name for aim in aims if not aim.gunner.powers.fort)
    fired = [_fired(turn, gunnery, aim, ships_on[aim.target.piece.name] > 1) for aim in aims]
    harms: dict[str, Harm] = defaultdict(Harm)
    if rules.abilities:
        _ward_off_hits(turn, fired)
    for each in fired:
        _add_up(turn, each, harms)
        gunner, target = each.aim.gunner, each.aim.target
        sides = gunner.nation, gunner.piece.name, gunner.at, target.nation, target.piece.name, target.at
        turn.events.append(Broadside(*sides, tuple(each.shots), each.aim.parting, tuple(dict.fromkeys(each.edges))))
    for aim in gunnery.foiled(aims):
        gunner, target = aim.gunner, aim.target
        shield = shields(rules, gunner.powers, target.powers, aim.distance)[0]
        spared = target.nation, target.piece.name, target.at, gunner.nation
        turn.events.append(Feat(*spared, str(shield), gunner.piece.name, gunner.at))
    return dict(harms)


def _fired(turn: Turn, gunnery: Gunnery, aim: Aim, crossfire: bool) -> _Fired:
    rules, own, target = turn.world.rules, aim.gunner.powers, aim.target.powers
    way = volley(rules, own, target, aim.distance, gunnery.friends(aim), crossfire)
    shots = list((_as_one if way.manner == "one-roll broadside" else _one_by_one)(turn, aim.gunner.piece.name, way))
    fired = _Fired(aim, way, shots, list(way.edges))
    if not rules.abilities:
        return fired
    for ability in shields(rules, own, target, aim.distance):
        fired.credit(ability, own=False)
    crippled = own.masts < turn.world.class_of(piece).masts if isinstance(piece := aim.gunner.piece, Ship) else False
    parts = aim.parting and not rules.parting_shot
    for kind, bore in (
        ("two shots", True),
        ("long cannons", True),
        ("keeps cannons", crippled),
        ("parting shot", parts),
    ):
        fired.edges += [Edge("own", str(each)) for each in own.abilities if bore and each.kind == kind]
    again = sum(len(shot.rolls) > 1 for shot in shots)
    for ability in own.of("cannon reroll")[:again]:
        fired.credit(ability, own=True)
    if again > own.rerolls:
        turn.rerolled.add(aim.gunner.piece.name)
        fired.credit(own.of("reroll")[0], own=True)
    return fired


def _one_by_one(turn: Turn, name: str, way: Volley) -> Iterator[Shot]:
    rerolls = way.rerolls
    for number, cannon in way.guns:
        rolls = [turn.roll(name, f"cannon {number}")]
        if rerolls and not way.hits(turn.world.rules, cannon, rolls[0].value):
            rerolls -= 1
            rolls.append(turn.roll(name, f"cannon {number} again"))
        yield _shot(turn, way, cannon, rolls)


def _as_one(turn: Turn, name: str, way: Volley) -> Iterator[Shot]:
    """The hit that is added is one more of her first cannon's."""
    roll = turn.roll(name, "broadside")
    shots = [_shot(turn, way, cannon, [roll]) for _, cannon in way.guns]
    yield from (*shots, shots[0]) if shots[0].damage else shots


def _shot(turn: Turn, way: Volley, cannon: Cannon, rolls: Sequence[Roll]) -> Shot:
    rules, roll = turn.world.rules, rolls[-1].value
    damage = cannon.rank if rules.damage == "rank" else roll
    return Shot(str(cannon), tuple(rolls), damage if way.hits(rules, cannon, roll) else 0, way.bonus)


def _ward_off_hits(turn: Turn, fired: Sequence[_Fired]) -> None:
    """All fire at once, so the lot says whose broadside was first."""
    firing: dict[str, list[_Fired]] = {}
    for each in fired:
        if each.aim.target.powers.has("ignores first hit", *PANELS):
            firing.setdefault(each.aim.target.piece.name, []).append(each)
    for name, those in firing.items():
        able = those[0].aim.target.powers
        in_order = turn.lots(f"first hit on {name}", those, lambda each: each.aim.gunner.piece.name)
        hits = [(each, at) for each in in_order for at, shot in enumerate(each.shots) if shot.damage]
        first, panels = able.of("ignores first hit")[:1], able.panels
        for number, (each, at) in enumerate(hits):
            guards, dodge, panel = first if number == 0 else [], None, False
            if not guards and (guards := able.of(*OUTRIGGERS)):
                dodge = turn.roll(name, f"dodge {number + 1}")
            ignored = dodge.value >= _DODGES_ON if dodge else bool(guards)
            if panels and not ignored:
                guards, panel, panels = able.of(*PANELS), True, panels - 1
                turn.world.ships[name].holed += 1
            damage = 0 if ignored or panel else each.shots[at].damage
            each.shots[at] = replace(each.shots[at], damage=damage, ignored=not damage, dodge=dodge, panel=panel)
            for guard in guards[:1]:
                each.credit(guard, own=False)


def _add_up(turn: Turn, fired: _Fired, harms: dict[str, Harm]) -> None:
    gunner, target = fired.aim.gunner, fired.aim.target
    able = gunner.powers.abilities if fired.volley.manner != "one-roll broadside" else ()
    for ability in [each for each in able if each.kind == "misfires"][:1]:
        if ones := sum(shot.rolls[-1].value == 1 for shot in fired.shots):
            harms[gunner.piece.name].misfires += ones
            fired.credit(ability, own=True)
    damage = [shot.damage for shot in fired.shots if shot.damage]
    if not damage:
        return
    name, masts = target.piece.name, len(damage)
    harm, done = harms[name], turn.damage_done.setdefault(name, {})
    harm.damage += sum(damage)
    done[gunner.nation] = done.get(gunner.nation, 0) + sum(damage)
    turn.hit_by.setdefault(name, []).append(gunner.piece.name)
    for ability in target.powers.of("two hits a mast")[:1]:
        masts //= 2
        fired.credit(ability, own=False)
    before = harm.masts
    harm.masts += masts
    # Of two of a kind only one counts, and it is not the one for `once a turn`.
    best = {each.kind: each for each in sorted(able, key=lambda each: not each.cases)} if able else {}
    for ability in () if target.powers.fort else best.values():
        once = "once a turn" in ability.cases
        if ability.kind == "hits take two masts":
            harm.masts += min(masts, 1) if once else masts
        elif ability.kind == "hits kill crew":
            harm.crew += 1 if once else len(damage)
        elif ability.kind == "hits destroy cargo":
            harm.cargo += 1 if once else len(damage)
        elif ability.kind != "hits pick masts":
            continue
        fired.credit(ability, own=True)
        for guard in target.powers.of("keeps crew") if ability.kind in ("hits kill crew", "hits destroy cargo") else ():
            fired.credit(guard, own=False)
    if "hits pick masts" in best:
        harm.picked += harm.masts - before
