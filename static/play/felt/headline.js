/** The table's main rules, printed along a curve and made smaller if they are too long for it. */

const SVG = "http://www.w3.org/2000/svg";
// Kept clear at each end of the curve, in the drawing's units.
const MARGIN = 12;
// WebKit draws each letter on a path by itself, which takes a joined script's words apart.
const JOINED_SCRIPT = /[\u0600-\u06ff]/; // Arabic
const WORD_GAP_EM = 0.32;

export class Headline {
  #words = "";
  #group;
  #curve;

  /**
   * @param {SVGGElement} group
   * @param {SVGPathElement} curve
   */
  constructor(group, curve) {
    this.#group = group;
    this.#curve = curve;
    // Hidden text cannot be measured, and the font follows the felt's size.
    new ResizeObserver(() => this.#draw()).observe(/** @type {Element} */ (curve.ownerSVGElement));
  }

  show(/** @type {string} */ words) {
    if (words === this.#words) return;
    this.#words = words;
    this.#draw();
  }

  #draw() {
    const isJoined = JOINED_SCRIPT.test(this.#words);
    const texts = (isJoined ? this.#words.split(" ") : [this.#words]).map(straightText);
    this.#group.style.removeProperty("--fit");
    this.#group.replaceChildren(...texts);
    const gap = WORD_GAP_EM * Number.parseFloat(getComputedStyle(this.#group).fontSize);
    const widths = texts.map((text) => text.getComputedTextLength() + gap);
    const width = widths.reduce((sum, each) => sum + each);
    const length = this.#curve.getTotalLength();
    const fit = Math.min((length - 2 * MARGIN) / width, 1);
    this.#group.style.setProperty("--fit", String(fit));
    if (!isJoined) return this.#bend(texts[0]);
    let right = (length + width * fit) / 2;
    texts.forEach((text, index) => {
      this.#place(text, right - (widths[index] * fit) / 2);
      right -= widths[index] * fit;
    });
  }

  #bend(/** @type {SVGTextElement} */ text) {
    const path = document.createElementNS(SVG, "textPath");
    path.setAttribute("href", `#${this.#curve.id}`);
    path.setAttribute("startOffset", "50%");
    path.append(...text.childNodes);
    text.append(path);
  }

  /** Stands a whole word on the curve, with its middle `along` it.
   * @type {(text: SVGTextElement, along: number) => void} */
  #place(text, along) {
    const { x, y } = this.#curve.getPointAtLength(along);
    const next = this.#curve.getPointAtLength(along + 1);
    const degrees = (Math.atan2(next.y - y, next.x - x) * 180) / Math.PI;
    text.setAttribute("direction", "rtl");
    text.setAttribute("transform", `translate(${x} ${y}) rotate(${degrees})`);
  }
}

function straightText(/** @type {string} */ words) {
  const text = document.createElementNS(SVG, "text");
  text.append(words);
  return text;
}
