// The texts that cannot be read whole, as [text, why]. What can be scrolled to is not cut off.
() => {
  const partsToRead = Reflect.get(window, "partsToRead") ?? "body";
  const found = [];
  const name = (/** @type {Element} */ element) =>
    `${element.localName}.${element.classList[0] ?? element.id}`;
  /** @type {any} */
  const pen = document.createElement("canvas").getContext("2d");

  /** Why these lines of text in `parent` are cut off, if they are. */
  function whyCut(/** @type {DOMRect[]} */ lines, /** @type {any} */ parent) {
    let why;
    let [across, down] = [true, true];
    let isBadge = false; // which may sit on a button's edge
    // A line's box is taller than its letters.
    const passesEnds = (/** @type {DOMRect} */ box) =>
      lines.some(
        ({ top, bottom, height }) => Math.max(box.top - top, bottom - box.bottom) > height / 3,
      );
    const passesSides = (/** @type {{left: number, right: number}} */ box) =>
      lines.some(({ left, right }) => Math.max(box.left - left, right - box.right) > 1);
    for (let element = parent; element !== document.body; element = element.parentElement) {
      const style = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      const isForScreenReaders = box.width <= 1 && style.overflowX === "hidden";
      if (isForScreenReaders || style.clipPath === "inset(50%)") return undefined;
      if (style.display === "contents") continue;
      const isItsButton = !isBadge && element.matches("button, .button");
      const holds = (/** @type {string} */ overflow) => isItsButton || /hidden|clip/.test(overflow);
      if (across && holds(style.overflowX) && passesSides(box))
        why ??= `wider than ${name(element)}`;
      if (down && holds(style.overflowY) && passesEnds(box)) why ??= `taller than ${name(element)}`;
      // A dialog or panel that scrolls down is not meant to scroll sideways as well.
      if (across && element.matches("dialog") && passesSides(box)) why ??= "wider than its dialog";
      if (/auto|scroll/.test(style.overflowX)) across = false;
      if (/auto|scroll/.test(style.overflowY)) down = false;
      if (style.position === "fixed") break;
      isBadge ||= style.position === "absolute";
    }
    const screen = { left: 0, right: document.documentElement.clientWidth };
    return why ?? (across && passesSides(screen) ? "off the screen" : undefined);
  }

  const isShown = (/** @type {Element} */ element) =>
    element.closest(partsToRead) &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  /** @type {any} */
  const root = document.querySelector("dialog:modal") ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { data, parentElement } = /** @type {any} */ (texts.currentNode);
    if (!/\p{L}/u.test(data) || !isShown(parentElement)) continue;
    // Even a default name, of a table or a player, may be shortened.
    if (parentElement.matches("[data-part=tableName], .plate__name > bdi")) continue;
    range.setStart(texts.currentNode, data.search(/\S/));
    range.setEnd(texts.currentNode, data.trimEnd().length);
    const why = whyCut([...range.getClientRects()], parentElement);
    if (why) found.push([data, why]);
  }

  for (const field of [...root.querySelectorAll("[placeholder], select")].filter(isShown)) {
    const style = getComputedStyle(field);
    const text = field.placeholder ?? field.selectedOptions[0]?.text ?? "";
    const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (pen.measureText(text).width > field.clientWidth - padding + 1) {
      found.push([text, `wider than ${name(field)}`]);
    }
  }

  for (const text of [...root.querySelectorAll("textPath")].filter(isShown)) {
    const path = root.querySelector(text.href.baseVal);
    if (text.parentElement.getComputedTextLength() > path.getTotalLength() + 1) {
      found.push([text.textContent, "longer than its curve"]);
    }
  }
  return found;
};
