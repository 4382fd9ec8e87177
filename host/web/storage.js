// What a game keeps, in the browser's local storage. Each call throws where that is full or blocked.

/** The services for the page with an id. */
export function storage(id) {
  const keyOf = (name) => `cuelight/${encodeURIComponent(id)}/${name}`;
  const below = (start) => Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  return {
    list: (prefix) => below(keyOf(prefix)),
    read: (name) => localStorage.getItem(keyOf(name)),
    write: (name, text) => localStorage.setItem(keyOf(name), text),
    remove: (name) => localStorage.removeItem(keyOf(name)),
  };
}
