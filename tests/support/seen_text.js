// Tells `noteTexts` all that a page ever shows or says, or holds ready to, as [text, where].
(() => {
  const ATTRIBUTES = [
    ...["title", "placeholder", "alt", "label", "data-confirm"],
    ...["aria-label", "aria-description", "aria-roledescription", "aria-valuetext"],
  ];
  const PREVIEWS = "meta[name=description], [property='og:title'], [property='og:description']";
  // Besides scripts: dates, keys, codes, languages' own names and time zones.
  const NOT_WORDS = `script, style, time, kbd, code, .short-code,
    .languages__list, .languages__current, #id_time_zone`;
  const seen = new Set();
  /** @type {string[][]} */
  const fresh = [];
  const page = /** @type {any} */ (window);

  /** @type {(text: string, element: any, kind?: string) => void} */
  function note(text, element, kind = "") {
    if (!/\p{L}/u.test(text ?? "") || seen.has(text)) return;
    if (page.partsToRead && !element.closest(page.partsToRead)) return;
    seen.add(text);
    const name = element.dataset?.part ?? element.classList[0] ?? element.id;
    fresh.push([text, `${location.pathname} ${element.localName} ${name} ${kind}`.trim()]);
  }

  function readAttributes(/** @type {any} */ element) {
    for (const name of ATTRIBUTES) note(element.getAttribute(name), element, name);
    if (element.matches(PREVIEWS)) note(element.content, element);
    if (element.matches("input[type=submit], input[type=button]")) note(element.value, element);
  }

  function read(/** @type {any} */ node, parent = node.parentElement) {
    if (parent?.closest("[data-part=headline]")) {
      // The felt sets an Arabic headline a word at a time.
      const headline = parent.closest("[data-part=headline]");
      note([...headline.children].map((word) => word.textContent).join(" "), headline);
    } else if (node instanceof Text) {
      if (parent && !parent.closest(NOT_WORDS)) note(node.data, parent);
    } else if (node instanceof Element) {
      readAttributes(node);
      let children = (node instanceof HTMLTemplateElement ? node.content : node).childNodes;
      if (node.localName === "noscript") {
        children = new DOMParser().parseFromString(node.textContent, "text/html").body.childNodes;
      }
      for (const child of children) read(child, node);
    }
  }

  function readChanges(/** @type {any[]} */ changes) {
    for (const { type, target, addedNodes, oldValue, attributeName } of changes) {
      if (type === "childList") for (const node of addedNodes) read(node, target);
      else if (type === "characterData") read(target);
      else {
        readAttributes(target);
        note(oldValue, target, attributeName);
      }
    }
    return fresh.length && page.noteTexts(fresh.splice(0));
  }

  const observer = new MutationObserver(readChanges);
  // Once the page is parsed and before its scripts run: the parser can add half a sentence.
  const start = () => {
    read(document.documentElement);
    readChanges([]);
    observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ATTRIBUTES,
      attributeOldValue: true,
    });
  };
  document.addEventListener("readystatechange", start, { once: true });

  // No observer sees what a style sheet writes.
  page.noteStyledTexts = () => {
    for (const element of document.querySelectorAll(`body :not(${NOT_WORDS})`)) {
      for (const side of element.checkVisibility() ? ["::before", "::after"] : []) {
        const content = getComputedStyle(element, side).content.replace(/url\(".*?"\)/g, "");
        for (const [, text] of content.matchAll(/"(.*?)"/g)) note(text, element, side);
      }
    }
    return readChanges(observer.takeRecords());
  };
})();
