/** Rewrites each <time> in the reader's own time zone and the page's language. */

const { lang } = document.documentElement;
// Readers of English disagree on the order of a date, so each gets their browser's own.
const ownEnglish = [Intl.DateTimeFormat().resolvedOptions().locale, ...navigator.languages].find(
  (locale) => /^en\b/.test(locale),
);
const locale = lang === "en" ? (ownEnglish ?? "en-GB") : lang;

/** By a <time>'s `data-show`. @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  all: { dateStyle: "medium", timeStyle: "short" },
  appointment: {
    weekday: "long",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  },
  day: { day: "numeric", month: "short" },
  month: { month: "short" },
  dayOfMonth: { day: "numeric" },
};

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const style = { ...STYLES[time.dataset.show ?? "all"], numberingSystem: "latn" };
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}

showLocalTimes(document);
