"""Starting a game. It is made in a folder of its own, and moved into place only when it is whole."""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from campaign import rulesets
from campaign.core.addresses import read_address
from campaign.core.ruleset import AnyRuleset, Scenario
from campaign.core.tables import speller
from campaign.core.toml_files import read_toml
from campaign.office.press.settings import Press
from campaign.office.scenario import Parted, Seating, files_beside, parted
from campaign.office.storage.disk import rename, sync_folder
from campaign.office.storage.formats import FORMAT
from campaign.office.storage.game import Game
from campaign.office.storage.records import Entry, Head, Seat, now
from campaign.office.storage.saves import check_new_name, game_folder
from campaign.office.storage.secrets import Secrets
from campaign.office.storage.turn_files import TURNS
from grammar.refusal import Refusal, did_you_mean, listed

_DRAFT = ".admiralty-new-"


def new_game(
    game: str | Path,
    scenario: str | Path | Scenario | None = None,
    nations: Sequence[str] = (),
    computers: Collection[str] | Mapping[str, str | None] = (),
    ruleset: str | None = None,
    seed: int | None = None,
    emails: Mapping[str, str] | None = None,
    name: str | None = None,
) -> Path:
    """Start a game from a bundled scenario's name, a file or a table, and return its folder.

    `computers` names the nations that the computer plays, or maps each to a level. `name` replaces the scenario's.
    """
    folder = game_folder(game)
    check_new_name(game)
    _refuse_if_taken(folder)
    rules, parts, world = set_up(scenario, nations, ruleset, seed, name)
    with made_whole(folder) as draft:
        made = Game(draft, {}, Secrets.fresh(parts.secret), writable=True)
        made.head = Head()
        standing = rules.standing(world)
        for nation in standing.nations:
            seating = parts.seats.get(nation, Seating())
            made.put_seat(Seat(nation, seating.email, style_of(rules, seating.computer)))
            made.new_password(nation, seating.password)
        for typed in computers:
            style = computer_style(rules, computers[typed] if isinstance(computers, Mapping) else None)
            made.put_seat(replace(made.seats[made.nation(typed)], computer=style))
        for typed, address in (emails or {}).items():
            made.put_seat(replace(made.seats[made.nation(typed)], email=read_address(address) if address else None))
        first = Entry(
            format=FORMAT,
            revision=0,
            kind="new",
            ruleset=rules.name,
            turn=standing.turn,
            made=now(),
            tally=rules.tally(world, []),
        )
        Press("instant").store(made)
        made.enter(first, world, [], standing.nations)
        made.commit()
    return folder


def set_up(
    scenario: str | Path | Scenario | None,
    nations: Sequence[str],
    ruleset: str | None,
    seed: int | None,
    name: str | None = None,
) -> tuple[AnyRuleset, Parted, Any]:
    """The rules, the checked scenario and the world that these choices give."""
    file = None
    if isinstance(scenario, Path) or (isinstance(scenario, str) and means_a_file(scenario)):
        file = Path(scenario).expanduser()
        scenario = read_toml(file)
    if isinstance(scenario, dict):
        rules = _rules_named_in(scenario, ruleset)
    else:
        rules = _rules_with(scenario, ruleset)
        bundled = scenario and scenario.lower()
        scenario = rules.scenario(bundled, nations, fresh_seed() if seed is None else seed)
        nations = ()
    try:
        parts = parted(scenario | {"name": name} if name else scenario)
        world = rules.load(parts.world, files_beside(file))
    except Refusal as error:
        raise Refusal(f"{file}: {error}" if file else error) from error
    if nations and sorted(nations) != sorted(its_own := rules.standing(world).nations):
        raise Refusal(f"That scenario has its own nations: {listed(its_own)}. Leave out --nations, or edit the file.")
    return rules, parts, world


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(3))


def computer_style(rules: AnyRuleset, typed: str | None = None) -> str:
    """The level or style that a person means. With none, the strongest level."""
    if not typed:
        return rules.levels[-1]
    if (style := typed.strip().lower()) in rules.styles():
        return style
    raise Refusal(f'The computer has no level "{typed}". Choose {listed(rules.levels, "or")}.')


def style_of(rules: AnyRuleset, computer: str | bool) -> str | None:
    """A seat's style from a scenario's `computer` key."""
    return computer_style(rules, None if computer is True else computer) if computer else None


def is_bundled(name: str) -> bool:
    return not means_a_file(name) and any(name.lower() in rulesets.ruleset(each).scenarios for each in rulesets.NAMES)


def means_a_file(name: str) -> bool:
    return Path(name).name != name or "." in name or Path(name).is_file()


def _rules_named_in(scenario: Scenario, asked: str | None) -> AnyRuleset:
    name = speller(rulesets.NAMES)(scenario.get("ruleset", asked or rulesets.NAMES[0]))
    if asked and name != asked:
        raise Refusal(f'The scenario\'s ruleset is "{name}", not "{asked}". Leave out --ruleset.')
    return rulesets.ruleset(str(name))


def _rules_with(scenario: str | None, asked: str | None) -> AnyRuleset:
    known: list[str] = []
    for name in [asked] if asked else rulesets.NAMES:
        rules = rulesets.ruleset(name)
        if not scenario or scenario.lower() in rules.scenarios:
            return rules
        known += rules.scenarios
    fix = did_you_mean(str(scenario), known) or f" The bundled ones are {listed(known)}."
    raise Refusal(f'There is no scenario or file called "{scenario}".{fix}')


def _refuse_if_taken(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} already exists, and is never written over. Choose another name.")


def _clear_old_drafts(folder: Path) -> None:
    """Remove what a `new` left when it was killed. One that is an hour old is not still being made."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if now().timestamp() - draft.stat().st_mtime > 3600:
                shutil.rmtree(draft)


@contextmanager
def made_whole(folder: Path) -> Iterator[Path]:
    """A folder to fill, which then becomes `folder` by one rename."""
    target = folder.resolve()
    draft = target.with_name(f"{_DRAFT}{os.urandom(6).hex()}")
    try:
        _clear_old_drafts(target.parent)
        for part in (TURNS, "inbox", "outbox"):
            (draft / part).mkdir(parents=True)
        yield draft
        if target == Path.cwd():
            raise Refusal("A game needs a folder of its own, and not the one that you are in. Give it a name.")
        # Only an empty folder can be removed or renamed over, so of two commands at once the second fails.
        with suppress(FileNotFoundError):
            target.rmdir()
        rename(draft, target)
    except OSError as error:
        _refuse_if_taken(folder)
        raise Refusal(f"Cannot make {folder}: {error.strerror or error}.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        sync_folder(target.parent)
