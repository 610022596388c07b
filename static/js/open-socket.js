/**
 * Opens a WebSocket to the room, which words its messages in the page's language.
 * @param {string} path
 * @param {string[]} [query] such as `["changes=3", "own"]`
 */
export function openSocket(path, query = []) {
  const search = [`language=${document.documentElement.lang}`, ...query].join("&");
  return new WebSocket(`${location.origin.replace("http", "ws")}${path}?${search}`);
}
