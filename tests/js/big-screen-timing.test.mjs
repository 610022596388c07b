import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

/** The socket that the page opened last. @type {any} */
let socket;
class FakeSocket extends EventTarget {
  constructor(/** @type {string} */ url) {
    super();
    this.url = url;
    socket = this;
  }
  close() {}
}
const receive = (/** @type {object} */ message) =>
  socket.onmessage({ data: JSON.stringify(message) });

/** Ann and Bo after a round, with `leader` (1 or 2) first. */
const partsWith = (/** @type {number} */ leader) => ({
  about: { slug: "cup", stage: "qualifying", line: 1 },
  emblems: {},
  people: [
    [1, "Ann", false],
    [2, "Bo", false],
  ],
  tables: [{ slug: "a", number: 1, played: 1, rounds: 5 }],
  standings: [leader, 3 - leader].map((player, at) => [player, at + 1, 900 - at, 1, 1, "playing"]),
});
/** @type {Record<string, object>} */
const pageData = { tournament: { textContent: JSON.stringify(partsWith(1)) } };

Object.assign(globalThis, {
  WebSocket: FakeSocket,
  addEventListener() {},
  location: { origin: "http://room.test" },
  document: Object.assign(new EventTarget(), {
    documentElement: { lang: "en" },
    getElementById: (/** @type {string} */ id) => pageData[id],
    querySelectorAll: () => [],
  }),
});
const { Session } = await import("../../static/play/session.js");
const { Feed } = await import("../../static/tournaments/feed.js");
const { followNews } = await import("../../static/tournaments/screen/news.js");

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => 0);
});
afterEach(() => mock.reset());

async function pass(/** @type {number} */ ms) {
  mock.timers.tick(ms);
  await new Promise((done) => setImmediate(done));
}

/** Gives the session, and the rounds of the views that its felt has been given. */
function watchTable() {
  /** @type {number[]} */
  const shown = [];
  /** @type {(events: unknown, view: {round: number}) => Promise<unknown>} */
  const play = async (_, view) => shown.push(view.round);
  const felt = /** @type {any} */ ({ hurry() {}, play });
  const session = new Session("a", felt, { bigScreen: true });
  session.start();
  return { session, shown };
}

/** Its last card lands on the players' screens in `ms`. */
const snapshot = (/** @type {number} */ round, /** @type {number} */ ms) => ({
  type: "snapshot",
  version: 1,
  now: 1000,
  view: { round, tournament: { shown_at: 1000 + ms } },
});

test("a big screen that comes to a table in mid-deal shows nothing until the cards have landed", async () => {
  const { shown } = watchTable();
  receive(snapshot(1, 3000));
  receive({ type: "frame", since: 1, version: 2, now: 1000, events: [], view: { round: 2 } });
  await pass(2999);
  assert.deepEqual(shown, []);
  await pass(1);
  assert.deepEqual(shown, [1, 2]);
});

test("what it had yet to show of one table is not shown at the next", async () => {
  const { session, shown } = watchTable();
  receive(snapshot(1, 3000));
  session.moveTo("b");
  receive(snapshot(7, 0));
  await pass(3000);
  assert.deepEqual(shown, [7]);
});

/** Gives the feed, and the headings that a big screen would announce. */
async function watchTournament() {
  const feed = new Feed();
  /** @type {unknown[]} */
  const told = [];
  followNews(
    feed,
    () => "a",
    ({ heading }) => told.push(heading),
  );
  await pass(0);
  receive({ type: "snapshot", version: 1, parts: partsWith(1) });
  return { feed, told };
}

const newLeader = (/** @type {number} */ leader, /** @type {number} */ version) =>
  receive({ type: "frame", since: version - 1, version, parts: partsWith(leader) });

test("a result waits, with its news, until the felt has shown it", async () => {
  const { feed, told } = await watchTournament();
  let isDealing = true;
  const catchUp = feed.holdWhile(() => isDealing);
  newLeader(2, 2);
  catchUp();
  assert.deepEqual([feed.board.standings[0].name, told], ["Ann", []]);
  isDealing = false;
  catchUp();
  assert.deepEqual([feed.board.standings[0].name, told], ["Bo", ["Bo takes the lead"]]);
});

test("what happened while the line was down is shown, but not announced", async () => {
  const { feed, told } = await watchTournament();
  const lost = socket;
  socket.onclose({ code: 1006 });
  await pass(200);
  assert.notEqual(socket, lost);
  receive({ type: "snapshot", version: 5, parts: partsWith(2) });
  assert.deepEqual([feed.board.standings[0].name, told], ["Bo", []]);
  newLeader(2, 6);
  newLeader(1, 7);
  assert.deepEqual(told, ["Ann takes the lead"]);
});
