"""The review page, in a real browser."""

import json
import os
import shutil
from importlib.util import find_spec

import pytest

from tests.stream.fake import apply, convert

BROWSER, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")

pytestmark = [
    pytest.mark.extras,
    pytest.mark.skipif(
        not (BROWSER and DRIVER and find_spec("selenium")), reason="needs chromium, chromedriver and selenium"
    ),
]

TEXT = "Acest\nedificiu survine.\nAm plecat ulterior, cu prolegomene.\n"
QUIET = "headless disable-gpu disable-quic no-first-run disable-background-networking"
QUIET += " disable-component-update disable-sync disable-dev-shm-usage"


class Review:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def open(self, content, name="in.txt"):
        page = self.folder / "page.html"
        page.write_bytes(convert(content, name, to="html"))
        downloads = {"behavior": "allow", "downloadPath": str(self.folder)}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        self.browser.get(page.as_uri())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.all(selector)[0].text

    def press(self, keys):
        from selenium.webdriver import ActionChains

        ActionChains(self.browser).send_keys(keys).perform()

    def saved(self, name):
        from selenium.webdriver.support.wait import WebDriverWait

        file = self.folder / name
        return WebDriverWait(self.browser, 60, 0.05).until(lambda _: file.exists() and file.read_bytes())


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    # Chromium refuses to start its sandbox as root.
    for flag in [*QUIET.split(), "window-size=1280,800", *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as browser:
        yield browser


@pytest.fixture
def review(browser, tmp_path):
    yield Review(browser, tmp_path)
    assert browser.get_log("browser") == []


def test_the_keyboard_decides_whole_groups(review):
    review.open(TEXT)
    assert (review.text("#position"), review.text("#hard-after")) == ("Edit 1 of 3", "1")
    review.press("rasd")
    assert review.text("#progress") == "1 accepted, 1 rejected, 1 not reviewed"
    assert review.text("#hard-after") == "2"
    expected = "Acest\nedificiu se întâmplă.\nAm plecat mai târziu, cu prolegomene.\n".encode()
    assert review.saved("in.simple.txt") == apply(review.saved("in.edits.jsonl")) == expected


def test_the_mouse_picks_an_alternative_and_takes_a_decision_back(review):
    review.open(TEXT)
    review.all(".substitution")[2].click()
    review.all("#reject")[0].click()
    review.all("#accept")[0].click()
    review.all(".agreement")[0].click()
    review.all("#choices button")[1].click()
    assert review.text(".substitution") == "construcție"
    review.all("#save-decisions")[0].click()
    assert apply(review.saved("in.edits.jsonl")) == convert(TEXT).replace(
        "clădire".encode(), "construcție".encode()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_the_text_is_saved_as_it_came(review, encoding):
    content = ("😀 Şi ţara.\n" + TEXT).replace("\n", "\r\n").encode(encoding, "ignore")
    review.open(content)
    review.press("s")
    assert review.saved("in.simple.txt") == convert(content)


def test_the_decisions_on_a_corpus_give_a_corpus(review):
    review.open(json.dumps({"id": 1, "text": "😀 Acest edificiu, ulterior."}) + "\n", "in.jsonl")
    review.press("2rd")
    assert json.loads(apply(review.saved("in.edits.jsonl"))) == {
        "id": 1,
        "text": "😀 Această construcție, ulterior.",
    }


def test_markup_in_the_text_is_shown_as_text(review):
    line = "</script><b>gros</b> <!-- &amp; $name"
    review.open(f"{line}\n\x1b edificiu\n", "<i>.txt")
    assert review.text("main p") == line
    assert (review.all("b, i"), review.text("#original")) == ([], "edificiu")


def test_the_text_does_not_cover_the_buttons_in_a_narrow_window(review):
    review.browser.set_window_size(500, 800)
    try:
        review.open(TEXT * 50)
        # Selenium refuses to click what something else covers.
        review.all("#reject")[0].click()
        assert review.text("#position") == "Edit 2 of 150"
    finally:
        review.browser.set_window_size(1280, 800)


def test_a_page_with_no_edits_says_so(review):
    review.open("Nimic.\n")
    review.press("arj1")
    assert review.text("#position") == "No edits"
