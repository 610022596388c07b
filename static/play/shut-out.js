/** The page for someone removed or locked out. It keeps up with their chips, and lets them back. */

import { CHIP } from "../js/chips.js";
import { element, parts, redraw } from "../js/dom.js";
import { ngettext } from "../js/language.js";
import { fetchVisitor, visitorAtLoad } from "./visitor.js";

/** @import {Visitor} from "./visitor.js" */

const ASK_EVERY_MS = 4000;
const { news } = parts(document);

function draw(/** @type {Visitor} */ { notices, chips }) {
  const lines = [...notices];
  if (chips !== null) {
    lines.push(ngettext("You have %(count)s chip.", "You have %(count)s chips.", chips / CHIP));
  }
  redraw(news, lines, () => lines.map((text) => element("p", "", text)));
}

async function ask() {
  const visitor = document.hidden ? null : await fetchVisitor();
  if (visitor && !visitor.shut_out) return location.reload();
  if (visitor) draw(visitor);
  setTimeout(ask, ASK_EVERY_MS);
}

draw(visitorAtLoad);
setTimeout(ask, ASK_EVERY_MS);
