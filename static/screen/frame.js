/** What every big screen has: its name, its sound button, and a display that stays awake. */

import { element, parts, setText } from "../js/dom.js";
import { keepInvitationCurrent } from "../js/invitation.js";
import { gettext } from "../js/language.js";
import { getPreference, setPreference, watchPreferences } from "../js/preferences.js";
import { isSoundOn, startSound, watchSound } from "../js/sound.js";
import { isolateRightToLeft } from "../play/names.js";
import { keepAwakeWhile } from "../play/wake-lock.js";

export const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
export const part = parts(screen);

export function showName(/** @type {string} */ name) {
  setText(part.screenName, name);
  document.title = [isolateRightToLeft(name), gettext("Big screen")].join(" · ");
}

/** @type {(trouble: string, isLive: boolean) => void} what is wrong with the line, if anything */
export function showConnection(trouble, isLive) {
  setText(part.trouble, trouble);
  screen.toggleAttribute("data-live", isLive);
}

/** "off" until the browser has been given the tap that it needs. */
function drawSoundButton() {
  if (isSoundOn() && !getPreference("screenSound")) setPreference("screenSound", true);
  const state = getPreference("muted") ? "muted" : isSoundOn() ? "on" : "off";
  part.sound.dataset.sound = state;
  part.sound.classList.toggle("button--primary", state === "off");
  part.soundLabel.classList.toggle("visually-hidden", state !== "off");
  setText(part.soundLabel, state === "on" ? gettext("Mute sound") : gettext("Turn on sound"));
}

/** Plain HTTP has no wake lock, but browsers keep the display on while a large video plays. */
function playBlankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = /** @type {HTMLVideoElement} */ (element("video", "screen-awake"));
  Object.assign(video, { muted: true, playsInline: true, srcObject: canvas.captureStream() });
  video.setAttribute("aria-hidden", "true");
  canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
  screen.before(video);
  video.play();
}

part.sound.addEventListener("click", () =>
  setPreference("muted", part.sound.dataset.sound === "on"),
);
watchSound(drawSoundButton);
watchPreferences(drawSoundButton);
// Some browsers need no second tap after a reload or a rematch.
if (getPreference("screenSound")) startSound();

keepAwakeWhile(() => true)();
if (!navigator.wakeLock) addEventListener("click", playBlankVideo, { once: true });
keepInvitationCurrent(screen);
