/** An organiser reads and types the next date in their browser's own time zone. */

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("date-form"));
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

// A browser that cannot tell its zone leaves the one that the room put there.
if (form && timeZone && timeZone !== "Etc/Unknown") {
  form.time_zone.value = timeZone;
  if (form.dataset.date) {
    const date = new Date(form.dataset.date);
    const onTheClock = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
    form.when.value = onTheClock.toISOString().slice(0, 16);
  }
}
