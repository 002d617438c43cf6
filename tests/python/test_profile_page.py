"""The page of a profile in Chromium and in Firefox. Its boards are checked against python-chess."""

import html
import re
import subprocess
import unittest
from pathlib import Path

import chess
from browsers import DESKTOP, MARKUP, PHONE, PLYDEPTH, Chromium, Firefox
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

BLUNDER = "e4 e5 Nf3 Qh4 Nxh4"
AS_BLACK = [BLUNDER] * 3 + ["e4 e5 Nf3 Nc6 Bc4 Nh6 d4 Bb4+ c3 a6 cxb4", "d4 d5 c4 e6 Nc3 Bh3 gxh3"]
ENGLUND_GAMBIT = "d4 e5 dxe5 Nc6 Nf3 Qe7 Bf4 Qb4+ Bd2"
AS_WHITE = ["e4 e5 Bc4 Nc6 Qh5 Nf6 a3 Nxh5"] + [ENGLUND_GAMBIT] * 2
PUPIL = f"Pupil {MARKUP}"
GAMES = "".join(
    f'[{ours} "{PUPIL}"][{theirs} "Rival {rival}"][{ours}Elo "1100"] {moves} *\n'
    for ours, theirs, lines in [("Black", "White", AS_BLACK), ("White", "Black", AS_WHITE)]
    for rival, moves in enumerate(lines)
)


def placement(moves):
    board = chess.Board()
    for san in moves:
        board.push_san(re.sub(r"^\d+\.+|[?!]", "", san))
    return board.board_fen()


class ProfilePage:
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.page = cls.make("profile.html", GAMES, "profile", "--player=pupil")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def board(self):
        return self.find("#board").get_attribute("aria-label").split()[0]

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tap(self, selector):
        element = self.find(selector)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", element)
        finger = ActionBuilder(self.browser, PointerInput("touch", "finger"), duration=30)
        finger.pointer_action.move_to(element).pointer_down().pointer_up()
        finger.perform()

    def test_it_gives_three_things_and_shows_no_position_twice(self):
        self.open(self.page)
        self.assertEqual(self.find("h1").text, PUPIL)
        cards = self.all(".advice")
        self.assertEqual(len(cards), 3)
        self.assertIn("Stop hanging pieces", cards[0].text)
        for card in cards:
            self.assertRegex(card.text, r"(?s)\d points a game.*three costliest is \d+%")
        diagrams = [svg.get_attribute("data-fen").split()[0] for svg in self.all("svg[data-fen]")]
        self.assertEqual(len(diagrams), len(set(diagrams)))
        self.assertEqual(len(self.all("svg[data-fen]:has(.piece)")), len(diagrams))
        self.assertIn("2...Qh4?? 3 times", self.find("#repeats h3").text)

    def test_a_card_leads_to_the_game_the_refutation_and_the_better_line(self):
        self.open(self.page)
        self.find("#repeats button").click()
        game = BLUNDER.split()
        self.assertEqual((self.board(), self.find("#count").text), (placement(game[:3]), "1 of 3"))
        self.assertIn(MARKUP, self.find("#source").text)
        self.keys(Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(self.board(), placement(game))
        for line, before in [("refutation", game[:3]), ("better", game[:3]), ("game", [])]:
            steps = self.all(f"#line-{line} button")
            steps[-1].click()
            self.assertEqual(self.board(), placement(before + [step.text for step in steps]))
        self.keys(*[Keys.LEFT] * 6)
        self.assertEqual(self.board(), placement([]))
        self.keys(Keys.DOWN, Keys.DOWN, Keys.DOWN)
        self.assertIn("Rival 2", self.find("#source").text)
        self.keys(Keys.ESCAPE)
        self.assertFalse(self.find("#replay").is_displayed())
        self.assertEqual(self.browser.switch_to.active_element.text, "See the games")

    def test_every_card_and_row_opens_its_positions(self):
        self.open(self.page)
        script = """return [...document.querySelectorAll(".card, tbody tr")].map((opener) => {
            const button = opener.querySelector("button");
            button?.click();
            const pieces = document.querySelectorAll("dialog[open] #board .piece").length;
            const fen = document.getElementById("board").getAttribute("aria-label");
            document.getElementById("replay").close();
            const isEmpty = opener.cells?.[1].textContent === "0" || opener.textContent.includes(": none in");
            const diagram = opener.matches("#prepare *") ? null : opener.querySelector("[data-fen]");
            return [opener.textContent, isEmpty, pieces, !diagram || diagram.dataset.fen.startsWith(fen)];
        })"""
        openers = self.browser.execute_script(script)
        self.assertGreater(len(openers), 12)
        for text, is_empty, pieces, is_at_diagram in openers:
            self.assertTrue((pieces == 0 if is_empty else pieces > 20) and is_at_diagram, text)

    def test_a_line_of_the_repertoire_opens_its_games_and_explains_their_errors(self):
        self.open(self.page)
        self.press("2...Qh4 3.Nxh4")
        self.assertEqual(self.board(), placement(BLUNDER.split()))
        self.assertEqual(self.find("#explanation").text, "")
        self.keys(Keys.LEFT)
        self.assertIn("2...Qh4?? hangs the queen", self.find("#explanation").text)

    def test_each_trap_is_played_out_to_its_punishment(self):
        self.open(self.page)
        cards = self.all("#prepare .card")
        self.assertIn("Not tried yet", " ".join(card.text for card in cards))
        for card in cards:
            card.find_element(By.TAG_NAME, "button").click()
            self.keys(Keys.RIGHT)
            diagram = card.find_element(By.TAG_NAME, "svg").get_attribute("data-fen")
            self.assertEqual(self.board(), diagram.split()[0])
            self.keys(Keys.RIGHT)
            reply = self.find("[aria-current]").text
            self.keys(Keys.ESCAPE)
            self.assertRegex(card.text, rf"Punish it with (\d+\.\.\.)?{re.escape(reply)}")

    def test_a_finger_steps_through_a_mistake_with_board_and_verdict_in_view(self):
        for size in (PHONE, PHONE[::-1], DESKTOP):
            self.open(self.page, size=size)
            self.assertFalse(self.overflows())
            self.tap("#repeats button")
            self.tap("#forward")
            self.tap("#forward")
            self.assertEqual(self.board(), placement(BLUNDER.split()))
            self.assertTrue(all(map(self.is_in_view, ["#board", "#forward", "#close"])), size)
            self.assertTrue(self.is_in_view("#explanation", top_only=True), size)
            self.assertFalse(self.overflows("#replay"))
            self.tap("#close")
            self.assertFalse(self.find("#replay").is_displayed())

    def test_a_mistake_has_its_board_where_the_games_moves_are_unknown(self):
        flags = ["analyze", "-", "-d4", "-fjsonl"]
        game = GAMES.splitlines()[0]
        saved = subprocess.check_output([PLYDEPTH, *flags], input=game, text=True).splitlines()
        self.open(self.make("part.html", saved[3], "profile", "--player=pupil"))
        self.find(".advice button").click()
        self.keys(Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(self.board(), placement(BLUNDER.split()))

    def test_it_runs_in_a_frame_and_needs_no_inline_style_or_handler(self):
        text = Path(self.page).read_text()
        self.assertIsNone(re.search(r'\s(style|on\w+)="', text))
        outer = self.folder / "outer.html"
        frame = f'<iframe width="900" height="600" srcdoc="{html.escape(text)}"></iframe>'
        outer.write_text(f'<!doctype html><meta charset="utf-8">{frame}')
        self.open(outer)
        self.browser.switch_to.frame(0)
        self.press("Prepare")
        self.assertTrue(self.is_in_view("#prepare h2"))
        self.press("See the punishment")
        self.assertTrue(self.is_in_view("#board"))


class InFirefox(ProfilePage, Firefox, unittest.TestCase):
    pass


class InChromium(ProfilePage, Chromium, unittest.TestCase):
    pass
