import assert from "node:assert/strict";
import { test } from "node:test";

/** @import {Session} from "../../static/play/session.js" */

// Stands in for what these modules ask of the page as they load.
Object.assign(globalThis, {
  document: {
    documentElement: { toggleAttribute() {} },
    getElementById: () => ({ textContent: "{}" }),
  },
  ResizeObserver: class {},
  window: new EventTarget(),
});
const { mode } = await import("../../static/play/mode.js");
const { statusOf } = await import("../../static/play/controls/status.js");

test("only a tournament warns someone alone with bots that it will not wait", () => {
  const seat = { player: 1, absent: true };
  const view = { phase: "betting", seats: [seat, { player: 2, bot: true }] };
  const session = /** @type {Session} */ ({ state: "live", view, seat, latestSeat: seat });
  const controls = /** @type {Parameters<typeof statusOf>[1]} */ ({ betting: { hint: "" } });
  const status = () => statusOf(session, controls);

  assert.equal(status(), "Place your bet");
  mode.assigned = true;
  assert.equal(status(), "Place your bet · the table won’t wait");
});
