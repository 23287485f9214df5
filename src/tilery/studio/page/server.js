/** Asking the server for a job. studio/requests.py lists the jobs, and what each takes. */

/** Why a job gave no result. Its kind is input, limit, refused, fault or offline. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} kind
   */
  constructor(message, kind) {
    super(sentence(message));
    this.kind = kind;
  }
}

/**
 * The library's messages are clauses, and name options in backquotes.
 * @param {string} message
 */
export function sentence(message) {
  const text = message.replace(/ \([^()]*`memory`\)/, "").replace(/`([a-z_]+)`/g, "“$1”");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** A new seed, as decimal text. */
export const newSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @typedef {{progress?: number, command?: string}} News What a job tells before its result. */

/** One line of work, in which each job drops the one before it. A job that is dropped never answers. */
export class Asker {
  #running = new AbortController();

  /** Ends the present job. Closing its request is what makes the server end the work. */
  drop() {
    this.#running.abort();
  }

  /**
   * @param {string} job
   * @param {object} request
   * @param {(news: News) => void} [hear]
   * @returns {Promise<any>} The result, or a Problem.
   */
  ask(job, request, hear) {
    this.drop();
    const { signal } = (this.#running = new AbortController());
    return new Promise((resolve) => {
      lastLine(job, request, signal, (news) => signal.aborted || hear?.(news))
        .catch(() => ({
          kind: "offline",
          error: "the studio does not answer. Is tilery studio still running?",
        }))
        .then((line) => signal.aborted || resolve(line.result ?? new Problem(line.error, line.kind)));
    });
  }
}

/**
 * @param {string} job
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(news: News) => void} hear
 */
async function lastLine(job, request, signal, hear) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${job}`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  });
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let [text, last] = ["", null];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (text + chunk.value).split("\n");
    text = lines.pop() ?? "";
    for (const line of lines.map((line) => JSON.parse(line))) {
      if (line.result || line.error) last = line;
      else hear(line);
    }
  }
  return last ?? JSON.parse(text);
}
