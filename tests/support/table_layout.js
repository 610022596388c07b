// Run in the table's page, this gives everything that is wrong with its layout, in words.
() => {
  const SLACK = 1;
  const TOUCH_TARGET = 44;
  const SMALLEST_CARD = 15;
  // The corner of a card that holds its rank and suit. A mini card is all index.
  const INDEX = { width: 0.35, height: 0.55 };
  const PIECES = `.fan .card, .hand__total, .hand__stake, .badge, .plate, .spot__ring, .spot__label,
    .seat__sit, .seat__add > *, .seat__drop > *, .shoe, .discards, .pays, .felt__limits, .print__details li, .print__headline text, .dock__status,
    .dock__advice:not(:empty), .dock button, .dock a.button, .dock input, .bar .button, .bar h1, .bar__state, .rail,
    .notice p, p.notice`;

  const box = (element) => element.getBoundingClientRect();
  const name = (element) => {
    const words =
      element.getAttribute("aria-label") ?? element.textContent.trim().replace(/\s+/g, " ");
    const seat = element.closest(".seat")?.dataset.seat;
    return `${element.classList[0] ?? element.tagName} "${words}"${seat ? ` at seat ${seat}` : ""}`;
  };
  const isForScreenReaders = (element) =>
    element &&
    (getComputedStyle(element).clipPath !== "none" || isForScreenReaders(element.parentElement));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !isForScreenReaders(element);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const within = (inner, outer, slack = SLACK) =>
    inner.left >= outer.left - slack &&
    inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack &&
    inner.bottom <= outer.bottom + slack;
  const indexOf = (card) => {
    const { x, y, width, height } = box(card);
    if (card.matches(".card--mini")) return box(card);
    return new DOMRect(x, y, width * INDEX.width, height * INDEX.height);
  };
  // The headline is an arc, so its box takes in much that it does not touch: use its letters'.
  const shapes = (element) => {
    if (!element.matches("text")) return [box(element)];
    const { a: scale, e: left, f: top } = element.getScreenCTM();
    return Array.from({ length: element.getNumberOfChars() }, (_, place) => {
      const { x, y, width, height } = element.getExtentOfChar(place);
      return new DOMRect(left + x * scale, top + y * scale, width * scale, height * scale);
    });
  };

  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("it scrolls");

  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const pieces = [...document.querySelectorAll(PIECES)].filter(isShown);
  const shapesOf = new Map(pieces.map((piece) => [piece, shapes(piece)]));
  pieces.forEach((piece, place) => {
    const frame = piece.closest(".felt, .dock, .bar");
    if (!within(box(piece), screen) || (frame && !within(box(piece), box(frame)))) {
      faults.push(`${name(piece)} is cut off`);
    }
    for (const later of pieces.slice(place + 1)) {
      const fanned = piece.matches(".card") && piece.parentElement === later.parentElement;
      const kept = fanned ? [indexOf(piece)] : shapesOf.get(piece);
      if (kept.some((a) => shapesOf.get(later).some((b) => overlap(a, b)))) {
        faults.push(`${name(later)} covers ${name(piece)}`);
      }
    }
  });

  for (const chip of [...document.querySelectorAll(".spot .chip")].filter(isShown)) {
    const badges = pieces.filter((piece) => piece.matches(".badge"));
    const covered = badges.find((badge) => overlap(box(chip), box(badge)));
    if (covered) faults.push(`a chip covers ${name(covered)}`);
  }
  for (const stake of pieces.filter((piece) => piece.matches(".hand__stake"))) {
    const amount = box(stake.querySelector("[data-part=amount]"));
    // Even a sliver too wide is enough for an ellipsis to replace digits.
    if (overlap(amount, box(stake)) && !within(amount, box(stake), 0.1)) {
      faults.push(`${name(stake)} shows only part of its number`);
    }
  }
  for (const hand of document.querySelectorAll(".hand")) {
    const cards = [...hand.querySelectorAll(".fan .card")].filter(isShown).map(box);
    const { left, right } = box(hand);
    if (cards.some((card) => card.left < left - SLACK || card.right > right + SLACK)) {
      faults.push(`the cards of ${name(hand)} reach over another hand`);
    }
  }
  for (const card of document.querySelectorAll(".seat--mine .card, .dealer .card")) {
    if (!isShown(card) || box(card).width < SMALLEST_CARD)
      faults.push(`${name(card)} is unreadable`);
  }
  for (const control of [...document.querySelectorAll("button, .button")].filter(isShown)) {
    const { width, height } = box(control);
    if (Math.min(width, height) < TOUCH_TARGET - 0.1) faults.push(`${name(control)} is too small`);
  }
  return faults;
};
