"""Speech under Safari's rules, which a stand-in keeps: no headless browser has a voice."""

import json

import pytest
from playwright.sync_api import expect

from tests.class_clients import Teacher, over_http
from tests.pages import act, ready
from tests.pupil_pages import go_on

# It drops speech until the page has spoken inside a tap, and calls every voice the default.
SAFARI = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = %s.map(([name, lang]) => ({ name, lang, voiceURI: name }));
let isUnlocked = false;
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices.map((voice) => ({ ...voice, localService: true, default: true })),
  cancel: () => spoken.push(["cancel"]),
  speak({ text, voice, onstart }) {
    isUnlocked ||= ["click", "touchend"].includes(window.event?.type) && event.isTrusted;
    if (!isUnlocked || !text) return;
    spoken.push([text, voice.name]);
    onstart?.();
  },
} });
"""
VOICES = [
    ["Albert", "en-US"],
    ["Bad News", "en-US"],
    ["Eddy", "en-GB"],
    ["Samantha", "en-US"],
    ["Daniel", "en-GB"],
]


@pytest.fixture
def safari(browser):
    with browser.new_context(locale="en-GB", has_touch=True) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(SAFARI % json.dumps(VOICES))
        yield context


def test_the_first_tap_brings_the_missed_instruction_in_a_plain_voice(visit, safari):
    page = ready(visit("play", context=safari))
    instruction = page.locator(".nd-status").text_content()
    expect(page.locator("html")).to_have_attribute("data-unheard", "")
    page.evaluate("spoken.length = 0")
    page.tap("[data-act=players][data-arg='3']")
    page.wait_for_function("spoken.length >= 3")
    # The answer to her tap follows the instruction, and does not cut it off.
    assert page.evaluate("spoken") == [["cancel"], [instruction, "Daniel"], ["3 children", "Daniel"]]
    expect(page.locator("html[data-unheard]")).to_have_count(0)


def test_a_first_tap_on_repeat_says_the_instruction_once(visit, safari):
    page = ready(visit("play", context=safari))
    act(page, "repeat")
    expect(page.locator("[data-touched]")).to_have_count(0)
    assert [said[0] for said in page.evaluate("spoken") if said[1:]] == [
        page.locator(".nd-status").text_content()
    ]


def test_the_welcome_and_the_teachers_pause_are_spoken(visit, app, safari):
    teacher = Teacher(over_http(app.url))
    page = go_on(visit("play", f"class={teacher.code}", context=safari))
    page.wait_for_function("spoken.some(([text, voice]) => voice && text.startsWith('You are Fox & Star.'))")
    act(ready(page), "repeat")
    teacher.look({"do": "set", "settings": {"paused": True}})
    page.wait_for_function("spoken.at(-1)[0] === 'Look at your teacher.'")
