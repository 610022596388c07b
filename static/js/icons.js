// icon("copy") draws a symbol from art/icons.svg in the text's colour, as wide as --icon-size.
// Icons are hidden from screen readers: name the button that holds one.

const SVG = "http://www.w3.org/2000/svg";
const SPRITE = new URL("../art/icons.svg", import.meta.url).pathname;

/**
 * @param {string} name a symbol's id in the sprite
 * @param {string} [sprite] its address
 * @returns {SVGSVGElement}
 */
export function icon(name, sprite = SPRITE) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `${sprite}#${name}`);
  svg.append(use);
  return svg;
}
