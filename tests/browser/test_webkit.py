"""A short run in WebKit, which is Safari's engine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers import missing


@pytest.fixture
def webkit():
    driver = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver and browser and shutil.which("Xvfb")):
        missing("WebKit (webkit2gtk-driver and xvfb)")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(driver, env=env)
            ) as webkit:
                yield webkit
        finally:
            screen.terminate()


# Selenium warns of its own call.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


class Hands:
    def __init__(self, webkit):
        self.webkit, self.wait = webkit, WebDriverWait(webkit, 30, 0.1, [WebDriverException])

    def find(self, selector):
        return self.webkit.find_element(By.CSS_SELECTOR, selector)

    def tap(self, *selectors):
        for selector in selectors:
            self.wait.until(lambda _, selector=selector: self.find(selector).click() or True)
            webdriver.ActionChains(self.webkit).pause(0.1).perform()

    def sees(self, selector, text):
        return self.wait.until(lambda _: text in self.find(selector).get_property("textContent"))

    def look_up(self, number, button):
        self.tap(".opener")
        webdriver.ActionChains(self.webkit).send_keys(number).perform()
        self.wait.until(lambda _: number in self.find("#number").get_property("value"))
        assert self.find("#number").get_property("value") == number
        self.tap(f".number-box {button}")
        self.wait.until(lambda _: number in self.webkit.title)

    def use_the_board(self):
        if self.wait.until(lambda _: self.find(".round").get_attribute("data-entry")) == "written":
            self.tap(".news .switch")


def test_a_stranger_arrives_at_a_shared_link_and_goes_on_to_win_9022(webkit, site):
    hands = Hands(webkit)
    webkit.get(f"{site}/solve/2468")
    assert hands.sees(".verdict", "The Sydney train game")
    hands.look_up("9022", "[type=submit]")
    hands.use_the_board()
    assert hands.sees(".asked", "Yes, it’s possible")
    hands.tap("[data-key=Plus]", "[data-key=Plus]", "[data-key=Divide]")
    assert hands.sees(".message", "That makes ¹¹⁄₂, not 10")
    hands.tap("[data-key=Divide]", "[data-key=Plus]")
    assert hands.sees(".win", "9+0+2÷2")
    assert hands.sees(".outcome", "with no hints")


def test_look_up_two_numbers_play_on_the_board_and_go_back(webkit, site):
    hands = Hands(webkit)
    webkit.get(f"{site}/solve/6140")
    hands.wait.until(lambda _: hands.find(".has-script"))
    hands.look_up("7544", "[formaction$=solve]")
    hands.wait.until(lambda _: hands.sees(".verdict", "7544"))
    hands.tap("#number")
    webdriver.ActionChains(webkit).send_keys("1234").perform()
    hands.tap(".number-box [type=submit]")
    hands.use_the_board()
    hands.tap(*["[data-key=Plus]"] * 3)
    assert hands.sees(".outcome", "1 of 2")
    for number in ("7544", "6140"):
        webkit.back()
        assert hands.sees(".verdict", f"{number} makes 10")
        assert hands.find("#number").get_property("value") == number

    webkit.get(f"{site}/24/play/1-11-12-13")
    hands.wait.until(lambda _: hands.find(".board .tile small").text)
    assert [
        letter.text for letter in webkit.find_elements(By.CSS_SELECTOR, ".board .tile small")
    ] == list("AJQK")
