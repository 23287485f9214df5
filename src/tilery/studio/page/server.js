/** Asking the server for a job. studio/worker.py lists the jobs, and a request holds a job's arguments. */

import { capitalised } from "./dom.js";

/** Why a job gave no result. Its kind is input, unknown, limit, refused, fault, offline or stopped. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} kind
   */
  constructor(message, kind) {
    super(sentence(message));
    this.kind = kind;
  }

  /** The tone of a note that shows it. */
  get tone() {
    return this.kind === "stopped" ? "" : "bad";
  }
}

export const stopped = () => new Problem("stopped", "stopped");

/**
 * A message of the server, which writes clauses, as a sentence.
 * @param {string} message
 */
export const sentence = (message) => capitalised(message) + (/[.?]$/.test(message) ? "" : ".");

/** A new seed, as decimal text. */
export const newSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @typedef {{progress?: number, found?: any}} Update What a job reports before its result. */

/** Runs one job at a time: each drops the one before it. A job that is dropped never answers. */
export class JobRunner {
  #running = new AbortController();

  /** Ends the present job. Closing its request is what makes the server end the work. */
  drop() {
    this.#running.abort();
  }

  /**
   * @param {string} job
   * @param {object} request
   * @param {(update: Update) => void} [onUpdate]
   * @returns {Promise<any>} The result, or a Problem.
   */
  run(job, request, onUpdate) {
    this.drop();
    const { signal } = (this.#running = new AbortController());
    return new Promise((resolve) => {
      lastLine(job, request, signal, (update) => signal.aborted || onUpdate?.(update))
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
 * @param {(update: Update) => void} onUpdate
 */
async function lastLine(job, request, signal, onUpdate) {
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
      else onUpdate(line);
    }
  }
  return last ?? JSON.parse(text);
}
