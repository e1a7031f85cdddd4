"""Exports built by the real tools: `pytest -m hosts tests/publish`. A host that is not installed is skipped."""

import os
import shutil
import subprocess
import zipfile

import pytest
from pypdf import PdfReader
from ruamel.yaml import YAML

import gdviz

pytestmark = pytest.mark.hosts

# What "Open in Browser" does in Markdown Preview Enhanced: the page goes to another folder than the Markdown.
MPE = """
const mume = require("@shd101wyy/mume"), fs = require("fs"), path = require("path");
const [source, page, settings] = process.argv.slice(1);
mume.init(settings).then(async () => {
  const engine = new mume.MarkdownEngine({ filePath: source, projectDirectoryPath: path.dirname(source) });
  const options = { useRelativeFilePath: false, hideFrontMatter: true, isForPreview: false };
  const { html, yamlConfig } = await engine.parseMD(fs.readFileSync(source, "utf8"), options);
  const forBrowser = { isForPrint: false, isForPrince: false, offline: true, embedLocalImages: false };
  fs.writeFileSync(page, await engine.generateHTMLTemplateForExport(html, yamlConfig, forBrowser));
  process.exit();
});
"""


@pytest.fixture
def build(talk, tmp_path):
    """Runs a host on an export, in a copy of the folder, and returns the copy's path."""

    def run(target, program, *arguments, **options):
        if not shutil.which(program):
            pytest.skip(f"{program} is not on the PATH")
        source = talk.with_notes(target, **options)
        folder = shutil.copytree(source.parent, tmp_path / "copy", dirs_exist_ok=True)
        line = [program, *arguments, source.name]
        result = subprocess.run(line, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=300)
        assert result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")[-3000:]
        return folder / source.name

    return run


def words(text):
    return text.replace("\u2060", "").split()


def test_quarto(talk, build, page, restarts):
    page.goto(build("quarto", "quarto", "render").with_suffix(".html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    assert page.title() == f"On {talk.title}"
    assert page.evaluate("Reveal.getTotalSlides()") == 4
    assert page.locator(".slides section").nth(1).locator("h2").text_content() == talk.title
    notes = page.locator("aside.notes p").evaluate("p => [...p.childNodes].map(node => node.textContent).join(' ')")
    assert words(notes) == words(talk.notes)
    restarts(page, "document.querySelector('section.present video')")


def test_marp(talk, build, page):
    page.goto(build("marp", "marp").with_suffix(".html").as_uri())
    assert page.title() == f"On {talk.title}"
    assert page.locator("section").count() == 4
    assert page.locator("section").nth(1).locator("h3").text_content() == talk.title
    assert page.locator("section").nth(2).get_attribute("data-color") == "#1c2330"
    assert words(page.locator(".bespoke-marp-note").text_content()) == words(talk.notes)
    page.keyboard.press("ArrowRight")
    video = "document.querySelector('.bespoke-marp-active video')"
    page.wait_for_function(f"{video}.loop && !{video}.paused && {video}.currentTime > 0 && {video}.poster")


def test_markdown_preview_enhanced(talk, page, restarts, tmp_path):
    if not shutil.which("node") or not os.environ.get("NODE_PATH"):
        pytest.skip("needs node, and NODE_PATH set to a node_modules folder with @shd101wyy/mume")
    source = shutil.copytree(talk.with_notes("mpe").parent, tmp_path / "copy") / "talk.mpe.md"
    subprocess.run(["node", "-e", MPE, source, tmp_path / "page.html", tmp_path / "settings"], check=True, timeout=120)
    page.route("https://fonts.googleapis.com/**", lambda route: route.abort())  # the editor's own themes ask for these
    page.goto((tmp_path / "page.html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    assert page.evaluate("Reveal.getTotalSlides()") == 4
    assert page.locator(".slides h3").nth(1).text_content() == talk.title
    assert page.locator("[role=img]").nth(1).get_attribute("aria-label") == talk.about[1]["alt"]
    notes = page.locator("aside.notes").evaluate("p => [...p.childNodes].map(node => node.textContent).join(' ')")
    assert words(notes) == words(talk.notes)
    video = "document.querySelector('.slide-background.present video')"
    restarts(page, video)
    assert page.evaluate(f"[{video}.muted, getComputedStyle({video}).objectFit]") == [True, "contain"]


def test_xaringan_slides_in_their_own_copy_of_remark(talk, page, restarts):
    """xaringan passes the text below the header to the `chakra` script in a textarea, and calls it `slideshow`."""
    source = talk.with_notes("xaringan")
    _, head, body = source.read_text(encoding="utf-8").split("---\n", 2)
    options = YAML(typ="safe").load(head)["output"]["xaringan::moon_reader"]
    assert (options["css"], options["mathjax"]) == (["default"], None)
    path = source.with_name("remark.html")
    path.write_text(
        f'<meta charset="utf-8"><textarea id="source">{body.replace("&", "&amp;")}</textarea>'
        f'<script src="{options["chakra"]}"></script><script>var slideshow = remark.create({{ratio: "16:9"}})</script>',
        encoding="utf-8",
    )
    page.goto(path.as_uri())
    assert page.evaluate("slideshow.getSlideCount()") == 4
    assert page.locator(".remark-slides-area h3").nth(1).text_content() == talk.title
    restarts(page, "document.querySelector('.remark-visible video')")
    notes = page.locator(".remark-notes p").evaluate("p => [...p.childNodes].map(node => node.textContent).join(' ')")
    assert words(notes) == words(talk.notes)


def test_a_narrated_deck_in_firefox(narrated, until, tmp_path):
    """Playwright drives only its own build of Firefox, so this uses Mozilla's driver."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    from marionette_driver.keys import Keys

    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not on the PATH")
    as_for_users = {"media.autoplay.default": 1}  # the driver would allow sound before any click
    firefox = marionette.Marionette(bin=program, port=0, headless=True, prefs=as_for_users, gecko_log=str(tmp_path))

    def run(script):
        return firefox.execute_script(f"const video = document.querySelector('.present video'); return {script}")

    def is_shown(button):
        return run(f"!document.querySelector('{button}').hidden")

    def press(key):
        firefox.actions.sequence("key", "keys").key_down(key).key_up(key).perform()

    def click():
        firefox.actions.sequence("pointer", "mouse").pointer_move(100, 200).click().perform()

    def waits_at(stop):
        until(lambda: run("video.paused && Math.floor(video.currentTime * 10)") == narrated.stops[0][stop], 15)

    try:
        firefox.start_session()
        firefox.navigate(narrated.paused.as_uri())
        until(lambda: is_shown(".start"), 15)
        press(Keys.ARROW_RIGHT)
        waits_at(0)
        assert is_shown(".sound") == run("video.muted")  # an arrow key may not be enough to allow sound
        for stop in (1, 2):
            click()
            waits_at(stop)
            assert not run("video.muted") and not is_shown(".sound")
        until(lambda: firefox.get_url().endswith("#/0/0/1"), 15)
        firefox.refresh()
        waits_at(2)
        press(Keys.ARROW_LEFT)
        waits_at(1)
    finally:
        firefox.cleanup()


def test_beamer(talk, build):
    for _ in range(2):  # the first pass ends in a spare page
        source = build("beamer", "pdflatex", "-interaction=nonstopmode", "-halt-on-error")
    pages = PdfReader(source.with_suffix(".pdf")).pages
    assert len(pages) == 4
    assert talk.title in pages[1].extract_text()
    annotations = [annotation.get_object() for annotation in pages[2]["/Annots"]]
    assert [each["/A"]["/F"] for each in annotations if "/A" in each] == ["steps0.5.mp4?autostart&loop"]
    assert sum(each["/Subtype"] == "/Widget" for each in annotations) >= 40


def test_beamer_typesets_any_note(here):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not on the PATH")
    every = "".join(map(chr, [*range(0x21, 0x7F), *range(0xA0, 0x250), *range(0x391, 0x3CA), *range(0x2010, 0x20B0)]))
    (here / "all.yaml").write_text("{scene: card, title: A, size: 160x90, fps: 30, duration: 1}")
    source = gdviz.export_to(gdviz.load("all.yaml", [f"notes=x{every} 😀"]), "beamer")[-1]
    text = source.read_text(encoding="utf-8").replace(r"% \setbeameroption", r"\setbeameroption")
    source.write_text(text, encoding="utf-8")
    result = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", source.name], cwd=source.parent, capture_output=True
    )
    assert [line for line in result.stdout.splitlines() if line.startswith(b"!")] == []
    assert "ABCDEF" in PdfReader(source.with_suffix(".pdf")).pages[0].extract_text()


@pytest.mark.parametrize("pause", [False, True])
def test_libreoffice_reads_the_pptx_and_its_timing(talk, build, tmp_path, pause):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    path = build("pptx", "soffice", profile, "--headless", "--convert-to", "odp", pause=pause)
    text = zipfile.Path(path.with_suffix(".odp"), "content.xml").read_text(encoding="utf-8")
    slides = sum(len(about["moments"]) for about in talk.about) if pause else 4
    assert text.count("<draw:page ") == text.count("<draw:plugin ") == text.count('anim:command="play"') == slides
    assert text.count('smil:repeatCount="indefinite"') == 2 or pause
    assert "R&amp;D &lt;b&gt; 50% #1_a &lt;/aside&gt;" in text
