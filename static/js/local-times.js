/** Rewrites each <time> in the reader's own time zone and the page's language. */

const { lang } = document.documentElement;
// Readers of English disagree on the order of a date, so each gets their browser's own.
const ownEnglish = [Intl.DateTimeFormat().resolvedOptions().locale, ...navigator.languages].find(
  (locale) => /^en\b/.test(locale),
);
const format = new Intl.DateTimeFormat(lang === "en" ? (ownEnglish ?? "en-GB") : lang, {
  dateStyle: "medium",
  timeStyle: "short",
  numberingSystem: "latn",
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}
