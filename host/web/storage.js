// What a game keeps, in the browser's local storage. Each call throws where that is full or blocked.

/** The names whose last write failed. */
export const unwritten = new Set();

/** The services for the page with an id. */
export function storage(id) {
  const keyOf = (name) => `cuelight/${encodeURIComponent(id)}/${name}`;
  const below = (start) => Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  return {
    list: (prefix) => below(keyOf(prefix)),
    read: (name) => localStorage.getItem(keyOf(name)),
    write(name, text) {
      unwritten.add(name);
      localStorage.setItem(keyOf(name), text);
      unwritten.delete(name);
    },
    remove: (name) => localStorage.removeItem(keyOf(name)),
  };
}
