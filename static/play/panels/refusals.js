/** Why one of a host's requests failed, in words. */

export const UNREACHABLE = "The room could not be reached. Try again.";

/** The host's routes give their reasons as plain text. Any other answer is not theirs. */
export const reasonFor = (/** @type {Response} */ response) =>
  response.headers.get("Content-Type")?.startsWith("text/plain")
    ? response.text()
    : "That change was not saved. Reload the page and try again.";
