// The game's WebAssembly, and the door to it. The other side of that is host/src/page.rs.

export class Program {
  /** The milliseconds that the game is not to know have passed. */
  skipped = 0;
  #services;
  #exports = null;
  #answer = null;
  #result = null;

  /** `services` are the functions that the game can call, by name. */
  constructor(services) {
    this.#services = services;
  }

  /** Makes it of its bytes, with `env` as its other imports, and gives its exports. */
  async load(bytes, env) {
    const memory = (at, length) => new Uint8Array(this.#exports.memory.buffer, at >>> 0, length);
    const cuelight = {
      request: (at, length) => {
        this.#answer = new TextEncoder().encode(JSON.stringify(this.#serve(memory(at, length))));
        return this.#answer.length;
      },
      answer: (at) => memory(at, this.#answer.length).set(this.#answer),
      result: (at, length) => void (this.#result = memory(at, length).slice()),
      now: () => performance.now() - this.skipped,
    };
    this.#exports = (await WebAssembly.instantiate(bytes, { env, cuelight })).instance.exports;
    return this.#exports;
  }

  /** The result of one of its functions, or null if it gives none or is not loaded yet. */
  bytes(name, ...parameters) {
    this.#result = null;
    this.#exports?.[name](...parameters);
    return this.#result;
  }

  text(name) {
    const bytes = this.bytes(name);
    return bytes && new TextDecoder().decode(bytes);
  }

  #serve(request) {
    const [service, parameters] = JSON.parse(new TextDecoder().decode(request));
    try {
      return { value: this.#services[service](...parameters) };
    } catch (error) {
      return { error: String(error.message) };
    }
  }
}
