"""The chronicle in a real browser, with its network off. `.ci/chromium` installs one, and runs these."""

import os
import shutil

import pytest

from tests.tools.commands import RULESETS, admiralty, order, play, start

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LETTER = "</blockquote><script>document.title='taken'</script><img src=x onerror=\"document.title='taken'\">"


@pytest.fixture(scope="module")
def browser():
    if not os.environ.get("ADMIRALTY_NEEDS_CHROMIUM"):
        pytest.skip("A browser is slow to start: use .ci/chromium")
    program, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    assert program and driver, "Chromium and chromedriver are not on the PATH"
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # Chromium will not start as root in its sandbox.
    for flag in [*FLAGS, *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        chromium.set_network_conditions(offline=True, latency=0, throughput=0)
        yield chromium


def opened(browser, tmp_path, ruleset, width, scheme="light"):
    game = start(tmp_path, ruleset)
    order(game, "Red", f"say all: {LETTER}")
    admiralty("resolve", game, "--force")
    play(game, 2)
    admiralty("end", game)
    admiralty("chronicle", game, "-o", tmp_path / "war.html")
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get((tmp_path / "war.html").as_uri())


def shown(browser):
    [article] = browser.find_elements("css selector", "article:not([hidden])")
    return article


def turn(browser):
    return int(shown(browser).get_attribute("id").removeprefix("turn-"))


@pytest.mark.parametrize(("ruleset", "width", "scheme"), [(RULESETS[0], 390, "dark"), (RULESETS[1], 1280, "light")])
def test_a_reader_goes_through_the_war_by_keyboard_and_by_mouse(browser, tmp_path, ruleset, width, scheme):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    opened(browser, tmp_path, ruleset, width, scheme)
    slider, button = browser.find_element("id", "slider"), browser.find_element("id", "play")
    assert "Victory for" in shown(browser).text
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    red = int(browser.find_element("tag name", "body").value_of_css_property("background-color")[5:].split(",")[0])
    assert (red < 60) == (scheme == "dark")

    slider.send_keys(Keys.HOME, Keys.RIGHT)
    assert turn(browser) == 1
    assert LETTER in shown(browser).text
    assert browser.title == "Skirmish: a chronicle"
    ships = shown(browser).find_elements("css selector", ".ship")
    assert len(ships) == 4
    assert all(ship.size["width"] > 8 for ship in ships)

    slider.send_keys("z")
    labels = shown(browser).find_elements("css selector", ".label")
    assert {label.get_attribute("textContent") for label in labels} == {"Valiant", "Jackal", "Regent", "Warden"}

    button.send_keys(Keys.SPACE)
    assert (turn(browser), button.text) in [(2, "Pause"), (3, "Play")]
    WebDriverWait(browser, 30, 0.1).until(lambda _: button.text == "Play")
    assert turn(browser) == 3

    point = browser.find_element("css selector", "#points a")
    point.click()
    assert point.get_attribute("hash") == f"#turn-{turn(browser)}" != "#turn-3"
    assert browser.get_log("browser") == []


def test_a_viewer_that_runs_no_script_shows_every_turn(browser, tmp_path):
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        opened(browser, tmp_path, "campaign", 390)
    finally:
        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert [chart.is_displayed() for chart in browser.find_elements("css selector", ".chart")] == [True] * 4
    assert not browser.find_element("id", "play").is_displayed()
