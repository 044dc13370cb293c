// Every request goes through here: the token, refusals, paging and safe retries.
/** @import { Page, Problem, Query, Receipt } from "../types.js" */

const RETRY_DELAYS_MS = [300, 1000, 3000];
const DOUBT_LASTS_MS = 120_000;

/** The API said no, or could not be reached. `message` is fit to show. */
export class Refusal extends Error {
  /** @param {Partial<Problem> & { detail: string }} problem */
  constructor({ detail, status = 0, code = "", errors = [], dependents = [], whole_upto }) {
    super(detail);
    this.faults = errors;
    this.status = status;
    this.code = code;
    this.dependents = dependents;
    this.wholeUpto = whole_upto;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export class Client {
  /**
   * The last command whose fate is unknown. Sending it again by hand must reuse its key.
   * @type {{ request: string, key: string, until: number } | null}
   */
  #inDoubt = null;

  /** @param {string | null} token */
  constructor(token) {
    this.token = token;
  }

  /**
   * One attempt at one request. A Blob is sent as it is, and an answer that is a file comes as one.
   * @param {string} method
   * @param {string} path
   * @param {{ query?: Query, body?: object, key?: string }} [options]
   */
  async send(method, path, { query, body, key } = {}) {
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (body) headers.set("Content-Type", body instanceof Blob ? body.type : "application/json");
    if (key) headers.set("Idempotency-Key", key);
    const request = { method, headers, body: body instanceof Blob ? body : body && JSON.stringify(body) };
    const response = await fetch(withQuery(path, query), request).catch(unreachable);
    const isFile = response.ok && response.headers.has("Content-Disposition");
    const text = isFile ? "" : await response.text().catch(unreachable);
    const isJson = text && response.headers.get("Content-Type")?.includes("json");
    const data = isFile ? await response.blob().catch(unreachable) : isJson ? JSON.parse(text) : text;
    if (response.ok) return { data, seq: Number(response.headers.get("Scribe-Seq")) };
    const { status } = response;
    throw new Refusal(isJson ? data : { status, detail: `The server answered ${status}.` });
  }

  /**
   * The answer, and the point in the log that it shows.
   * @template T
   * @param {string} path
   * @param {Query} [query]
   * @returns {Promise<{ data: T, seq: number }>}
   */
  read(path, query) {
    return retrying(() => this.send("GET", path, { query }));
  }

  /**
   * @template T
   * @param {string} path
   * @param {Query} [query]
   * @returns {Promise<T>}
   */
  async get(path, query) {
    return (await this.read(path, query)).data;
  }

  /**
   * Every page of a list.
   * @template T
   * @param {string} path
   * @param {Query} [query]
   * @returns {Promise<T[]>}
   */
  async all(path, query) {
    /** @type {Page<T>} */
    let page = await this.get(path, { ...query, limit: 1000 });
    const items = page.items;
    while (page.next !== null) {
      page = await this.get(path, { ...query, limit: 1000, after: page.next });
      items.push(...page.items);
    }
    return items;
  }

  /**
   * @template T
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<Receipt<T>>}
   */
  command(method, path, body) {
    return this.once(method, path, body);
  }

  /**
   * Retried under one Idempotency-Key, so a lost answer never rolls the dice twice, or loses a seat.
   * @template T
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<T>}
   */
  async once(method, path, body) {
    const request = JSON.stringify([method, path, body instanceof Blob ? body.size : body]);
    const doubt = this.#inDoubt;
    const key = doubt?.request === request && Date.now() < doubt.until ? doubt.key : newKey();
    this.#inDoubt = null;
    try {
      return (await retrying(() => this.send(method, path, { body, key }))).data;
    } catch (error) {
      if (isPassing(error)) this.#inDoubt = { request, key, until: Date.now() + DOUBT_LASTS_MS };
      throw error;
    }
  }

  /**
   * The receipt that a command would get, with nothing recorded.
   * @template T
   * @param {string} path
   * @param {object} body
   * @param {string} [method]
   * @returns {Promise<Receipt<T>>}
   */
  async rehearse(path, body, method = "POST") {
    return (await retrying(() => this.send(method, path, { body, query: { dry_run: true } }))).data;
  }
}

/** @param {unknown} error */
export const isPassing = (error) => error instanceof Refusal && error.passing;

/**
 * @param {string} path
 * @param {Query} [query] Empty values are left out, and a list repeats its name.
 */
export function withQuery(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? ""].flat().flatMap((each) => (each === "" ? [] : [[name, String(each)]])),
  );
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/**
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function retrying(attempt) {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
  return attempt();
}

/** @returns {never} */
function unreachable() {
  throw new Refusal({ detail: "Scribe cannot be reached. Check the connection and try again." });
}

// crypto.randomUUID needs HTTPS, which a server on a home network seldom has.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
