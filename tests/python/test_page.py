"""The HTML reports in Chromium."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

PLYDEPTH = os.environ["PLYDEPTH"]
MARKUP = "</script><img src=x onerror=alert(1)><!--&amp;"
QUIET = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def start_browser(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    # Chromium refuses to start its sandbox for root.
    for flag in [*QUIET, f"--user-data-dir={folder}", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(start_browser(cls.folder / "profile"))
        cls.games = cls.folder / "games.pgn"
        opera = Path("examples/opera.pgn").read_text().replace('[White "', f'[White "{MARKUP}')
        cls.games.write_text(opera + "\n" + Path("examples/byrne-fischer.pgn").read_text())
        cls.page = cls.folder / "games.html"
        subprocess.run(
            [PLYDEPTH, "analyze", cls.games, "-d8", "-fhtml", "-o", cls.page], check=True
        )

    def open(self, file, address="", width=1280):
        self.browser.get("about:blank")
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.browser.get_log("performance")
        self.browser.get(file.as_uri() + address)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [
            json.loads(one["message"])["message"] for one in self.browser.get_log("performance")
        ]
        sent = [one["params"] for one in events if one["method"] == "Network.requestWillBeSent"]
        ours = [one for one in sent if one["documentURL"].startswith("file:")]
        urls = {one["request"]["url"] for one in ours} - {"data:,"}
        self.assertEqual([url.endswith(".html") for url in urls], [True], urls)

    def find(self, selector):
        # A change of address reaches the page as an event of its own, which must come first.
        self.browser.execute_async_script("setTimeout(arguments[0])")
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def test_keys_and_clicks_step_through_a_game(self):
        self.open(self.page)
        self.browser.find_element(By.PARTIAL_LINK_TEXT, "Fischer").click()
        start = self.find("#board").get_attribute("innerHTML")
        steps = [
            (lambda: self.find("body").send_keys(Keys.RIGHT * 3), "2...g6"),
            (lambda: self.find("#back").click(), "2.c4"),
            (lambda: self.find("body").send_keys(Keys.END, Keys.LEFT), "41...Rc2#"),
            (lambda: self.find("#moves button:nth-child(34)").click(), "17...Be6"),
        ]
        for step, move in steps:
            step()
            self.assertIn(move, self.find("#heading").text)
            self.assertNotEqual(self.find("#board").get_attribute("innerHTML"), start)
        self.assertIn("late find", self.find("#table tbody tr").text)
        moment = self.find("#moments button")
        moment.click()
        self.assertIn(moment.text, self.find("#verdict").text)
        self.find("#first").click()
        self.assertEqual(self.find("#board").get_attribute("innerHTML"), start)
        self.find("#hardness").click()
        self.assertRegex(self.find("#heading").text, r" (19|20|21)\.")
        self.find("#to-index").click()
        self.assertTrue(self.find("#games").is_displayed())

    def test_markup_in_a_name_stays_text(self):
        self.open(self.page, "#1")
        for part in ("#title", "#players"):
            self.assertIn(MARKUP, self.find(part).get_attribute("textContent"))
        self.assertEqual(self.browser.find_elements(By.TAG_NAME, "img"), [])

    def test_it_fits_a_phone_and_follows_dark_mode(self):
        self.open(self.page, "#2/34", width=360)
        self.assertLessEqual(
            self.browser.execute_script("return document.documentElement.scrollWidth"), 360
        )
        colours = []
        for scheme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            colours.append(int(self.find("#title").value_of_css_property("color").split(",")[1]))
        self.assertGreater(colours[0], colours[1] + 128)

    def test_a_list_of_positions_has_a_page_too(self):
        page = self.folder / "list.html"
        fens = "6k1/5ppp/8/8/8/8/8/R3K3 w - -\n7k/5Q2/6K1/8/8/8/8/8 b - -\n"
        flags = ["analyze", "-", "--rating=2000", "-fhtml", "-o", page]
        subprocess.run([PLYDEPTH, *flags], input=fens, text=True, check=True)
        self.open(page, "#1")
        self.assertIn("Players rated 2000 find it", self.find("#verdict").text)
        self.browser.execute_script("location.hash = '#2'")
        self.assertIn("no legal move", self.find("#verdict").text)

    def test_a_study_is_one_page_with_its_figures(self):
        flags = ["study", self.games, "-d3", "--group=player", "-o", self.folder / "study"]
        subprocess.run([PLYDEPTH, *flags], stdout=subprocess.DEVNULL, check=True)
        self.open(self.folder / "study/report.html")
        self.assertEqual(len(self.browser.find_elements(By.TAG_NAME, "svg")), 8)
        self.assertIn(MARKUP, self.find("table").text)
