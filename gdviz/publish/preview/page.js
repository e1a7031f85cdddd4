// The preview's page: which clip is in view, at what time, and what is wrong.
import { $, ask, askJson, oneAtATime } from "./ask.js";
import { Handles } from "./handles.js";
import { Transport, element } from "./player.js";
import { Prompter } from "./prompter.js";
import { Changes } from "./changes.js";

const WORDS = { play: "Play", pause: "Pause", time: "Time", fullscreen: "Full screen" };
const END = 1e9; // the last frame says most, and stays chosen when an edit changes the duration
const QUICK_WIDTH = 960; // pixels, while the picture moves; one that rests is drawn again as sharp as the screen
const REST = 250; // milliseconds

const address = new URLSearchParams(location.search);
let state = { revision: -1, clips: [], faults: {}, error: null };
let name = address.get("clip"); // the chosen clip
let time = Number(address.get("t") ?? END) || 0;
let clip = null; // its description, once loaded
let described = null; // what that is a description of
let onScreen = null; // the query of the frame that is shown
let fault = null; // why the clip cannot be drawn
let playing = null; // { startedAt, until }, where `startedAt` is the page's clock at the clip's time 0
let width = QUICK_WIDTH;
let resting;
const narration = element("audio", { id: "narration" });
document.body.append(narration);

const transport = new Transport(WORDS, $("screen"), () => play(!playing), seconds => goTo(seconds));
[transport.button.id, transport.input.id, transport.clock.id] = ["play", "scrubber", "clock"];
$("moments").before(transport.root);
const changes = new Changes(redraw, fail);
const handles = new Handles($("handles"), handle => {
  play(false);
  return changes.grab(handle, onScreen);
});
const prompter = new Prompter({
  show: seconds => goTo(seconds - 0.001),
  play(from, until) {
    time = from;
    play(true, until - 0.001);
  },
});

function showErrors() {
  const others = Object.entries(state.faults).filter(([each]) => each !== name);
  const lines = state.error ? [state.error] : [fault ?? state.faults[name], ...others.map(([, text]) => text)];
  $("error").textContent = [...new Set(lines.filter(Boolean))].join("\n");
  $("error").hidden = !$("error").textContent;
  $("picture").classList.toggle("stale", Boolean(state.error || fault));
  for (const button of $("clips").children) {
    button.classList.toggle("faulty", Object.hasOwn(state.faults, button.textContent));
    button.setAttribute("aria-current", button.textContent === name);
  }
}

function fail(message) {
  fault = message;
  play(false);
  showErrors();
}

// What the page ought to show. An answer for anything else has come too late.
const wanted = () => JSON.stringify([state.edition, name, changes.text]);

// One request at a time: a slow frame is skipped, so playing keeps to the clock and a slider never lags behind.
const update = oneAtATime(async () => {
  const [asked, query] = [wanted(), { name, change: changes.text, t: time }];
  try {
    const response = await ask("frame", { ...query, width });
    const picture = await decoded(await response.blob());
    if (query.name !== name) return URL.revokeObjectURL(picture.src);
    showFrame(query, picture, JSON.parse(response.headers.get("X-Frame")));
    if (described !== asked && asked === wanted() && !changes.held) {
      const answer = await askJson("clip", query);
      if (asked === wanted()) showClip(answer, asked);
    }
    showTime(query.t);
    fault = null;
    showErrors();
  } catch (error) {
    if (asked !== wanted() || changes.dropDragged(error.key)) return;
    // A change that fails leaves its slider, so that it can be moved back.
    if (!query.change && !state.error) clear();
    fail(error.message);
  }
});

// This is done off screen, because Chromium never ends the decoding of an image that is cleared meanwhile.
async function decoded(jpeg) {
  const picture = element("img", { src: URL.createObjectURL(jpeg) });
  await picture.decode();
  return picture;
}

function redraw() {
  width = QUICK_WIDTH;
  clearTimeout(resting);
  resting = setTimeout(rest, REST);
  return update();
}

function rest() {
  history.replaceState(null, "", `?${new URLSearchParams({ clip: name, ...(time < END && { t: time.toFixed(3) }) })}`);
  const sharp = Math.round($("frame").clientWidth * devicePixelRatio);
  if (playing || changes.held || fault || sharp <= width) return;
  width = sharp;
  update();
}

function showFrame(query, picture, { readouts, handles: places }) {
  onScreen = query;
  URL.revokeObjectURL($("frame").src);
  $("frame").src = picture.src;
  handles.show(playing || !$("record").hidden ? [] : places);
  const draggable = new Set(places.map(([each, , , isOneOfMany]) => (isOneOfMany ? "a point" : `the ${each}`)));
  const dragging = draggable.size ? `Drag ${[...draggable].join(" or ")} in the picture. ` : "";
  $("advice").textContent = `${dragging}Space plays, and ← and → step. Nothing here changes your files.`;
  $("readouts").replaceChildren(...readouts.map(([label, text]) => element("div", {}, element("dt", {}, label), element("dd", {}, text))));
}

function showClip(answer, asked) {
  [clip, described] = [answer, asked];
  const { background, text, muted, data: accent, optimum: good, model: bad } = clip.colors;
  for (const [key, value] of Object.entries({ background, text, muted, accent, good, bad, aspect: clip.size[0] / clip.size[1] })) {
    document.documentElement.style.setProperty(`--${key}`, value);
  }
  $("frame").alt = clip.alt;
  $("report").textContent = [clip.report, ...clip.notes].join("\n");
  transport.showClip(clip.duration, clip.places.map(place => place.time));
  $("moments").replaceChildren(...clip.places.map(place => element("button", { onclick: () => goTo(place.time) }, place.name)));
  changes.show(clip);
}

function showTime(drawn) {
  if (!clip) return;
  const seconds = Math.min(drawn, clip.duration);
  transport.showTime(Math.min(time, clip.duration), `${seconds.toFixed(2)} / ${clip.duration.toFixed(2)} s`);
  const current = clip.places.findLastIndex(place => place.time <= seconds + 0.001);
  [...$("moments").children].forEach((button, index) => button.setAttribute("aria-current", index === current));
}

// Nothing of one clip may stay on screen under the name of another.
function clear() {
  clip = described = onScreen = null;
  $("frame").removeAttribute("src");
  $("frame").alt = "";
  for (const id of ["readouts", "report", "moments", "clock", "advice"]) $(id).replaceChildren();
  transport.showClip(0, []);
  handles.show([]);
  changes.show(null);
}

function goTo(seconds) {
  play(false);
  time = clip && seconds >= clip.duration - 1e-6 ? END : Math.max(0, seconds);
  redraw();
}

function play(on, until = END) {
  const was = playing;
  playing = on && clip ? { startedAt: performance.now() / 1000 - (time < clip.duration ? time : 0), until } : null;
  transport.showPlaying(Boolean(playing));
  narration.pause();
  if (playing) tick(playing);
  else if (was) redraw();
}

// The sound joins in where the picture is. The prompter plays passages without it, or the microphone would hear it.
async function joinIn(run) {
  const wantedSound = described;
  if (narration.of !== wantedSound) {
    const sound = await (await ask("sound", { name })).blob();
    URL.revokeObjectURL(narration.src);
    Object.assign(narration, { src: URL.createObjectURL(sound), of: wantedSound });
  }
  if (run !== playing || wantedSound !== described) return;
  narration.currentTime = time;
  await narration.play();
}

function tick(run) {
  if (run !== playing) return;
  const elapsed = performance.now() / 1000 - run.startedAt;
  if (elapsed >= run.until) return goTo(run.until);
  const next = clip ? Math.floor((elapsed % clip.duration) * clip.fps) / clip.fps : time;
  if (next !== time) {
    const startsOver = next < time || run.heard !== described;
    [time, run.heard] = [next, described];
    if (startsOver) narration.pause();
    if (startsOver && clip.sound && run.until === END) joinIn(run).catch(() => {}); // a pause interrupts it
    redraw();
  }
  requestAnimationFrame(() => tick(run));
}

function choose(chosen) {
  if (onScreen && chosen !== onScreen.name) clear();
  name = chosen;
  changes.held = fault = null;
  showErrors();
  $("clips").querySelector('[aria-current="true"]').scrollIntoView({ block: "nearest", inline: "nearest" });
  startTool();
}

// Takes belong to the clip as the config has it, so its change is set aside while the prompter is open.
function startTool() {
  changes.name = $("record").hidden ? name : null;
  if (!$("record").hidden) prompter.load(name);
  redraw();
}

function show(next) {
  const before = state;
  state = next;
  if (next.edition === before.edition || !next.clips.length) return showErrors();
  document.title = $("title").textContent = next.title;
  $("clips").replaceChildren(...next.clips.map(each => element("button", { onclick: () => choose(each) }, each)));
  // A clip that is gone has been renamed, as when its rate is in its name, or removed. Its place stands for it.
  const place = Math.min(Math.max(before.clips.indexOf(name), 0), next.clips.length - 1);
  choose(next.clips.includes(name) ? name : next.clips[place]);
}

for (const tab of $("tabs").children) {
  tab.onclick = () => {
    prompter.recorder?.stop();
    play(false);
    for (const each of $("tabs").children) {
      each.setAttribute("aria-pressed", each === tab);
      $(each.dataset.tool).hidden = each !== tab;
    }
    if (state.clips.length) startTool();
  };
}

document.onfullscreenchange = () => redraw();
document.onkeydown = event => {
  const { key, target } = event;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!clip || event.altKey || event.metaKey || event.ctrlKey || target.tagName === "SELECT") return;
  if (step && !target.closest(".slider")) goTo(Math.min(time, clip.duration) + step / clip.fps);
  else if (key === " " && !target.closest(".action, .round, #tabs")) play(!playing);
  else if (key === "f") transport.expand.click();
  else return;
  event.preventDefault();
};

for (;;) {
  try {
    show(await askJson("state", { after: state.revision }));
  } catch {
    state = { ...state, revision: -1, error: "The preview has stopped. Run gdviz preview again, and this page will go on." };
    showErrors();
    await new Promise(resolve => setTimeout(resolve, 500));
  }
}
