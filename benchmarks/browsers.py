"""Real browsers, driven by Selenium, for the benchmarks and the tests. Their drivers must be on the PATH."""

import shutil
from collections.abc import Callable

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

_QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_WITH_A_MOUSE = "--blink-settings=primaryPointerType=4,availablePointerTypes=4,primaryHoverType=2"
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # the page is at an address
    "toolkit.telemetry.enabled": False,
}


def _program(name: str) -> str:
    """Without a path, Selenium would download a driver."""
    if path := shutil.which(name):
        return path
    raise FileNotFoundError(f"{name} is not on the PATH; docs/internals/page.md says what to install")


def chromium() -> WebDriver:
    options = webdriver.ChromeOptions()
    for argument in (
        "--headless",
        "--no-sandbox",
        "--disable-dev-shm-usage",
        _WITH_A_MOUSE,
        *_QUIET_CHROMIUM,
    ):
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.enable_bidi = True  # for a viewport as narrow as a phone's
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit() -> WebDriver:
    """WebKitGTK, which has Safari's engine. It needs a display, such as that of `xvfb-run`."""
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS: dict[str, Callable[[], WebDriver]] = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
