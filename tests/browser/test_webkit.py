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


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call.
def test_look_up_two_numbers_play_on_the_board_and_go_back(webkit, site):
    wait = WebDriverWait(webkit, 30, 0.1, [WebDriverException])

    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def tap(selector):
        wait.until(lambda _: find(selector).click() or True)

    def sees(selector, text):
        return wait.until(lambda _: text in find(selector).text)

    webkit.get(f"{site}/solve/6140")
    for number, button in [("7544", "[formaction$=solve]"), ("1234", "[type=submit]")]:
        tap("#number")
        webdriver.ActionChains(webkit).send_keys(number).perform()
        wait.until(lambda _, n=number: n in find("#number").get_property("value"))
        assert find("#number").get_property("value") == number
        tap(f".number-box {button}")
        wait.until(lambda _, number=number: number in webkit.title)
    wait.until(lambda _: find(".round").get_attribute("data-entry"))
    if find(".round").get_attribute("data-entry") == "written":
        tap(".switch")
    for _ in range(3):
        tap("[data-key=Plus]")
        webdriver.ActionChains(webkit).pause(0.1).perform()
    assert sees(".win", "1 of 2 ways found")
    for number in ("7544", "6140"):
        webkit.back()
        assert sees(".verdict", f"{number} makes 10")
        assert find("#number").get_property("value") == number

    webkit.get(f"{site}/24/play/1-11-12-13")
    wait.until(lambda _: find(".tile small").text)
    assert [letter.text for letter in webkit.find_elements(By.CSS_SELECTOR, ".tile small")] == list(
        "AJQK"
    )
