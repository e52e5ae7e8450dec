// The server's JSON, as docs/viewer.md describes it.

/**
 * @typedef {{name: string, title: string}} Named
 * @typedef {{version: string, file: string, name: string, description: string, has_counts: boolean,
 *   variables: Named[]}} Network
 * @typedef {{name: string, heading: string, x: number, y: number, width: number, height: number, states: string[],
 *   labels: string[], edges?: number[], histogram: boolean, hidden_neighbours: number}} Box
 * @typedef {{from: number, to: number, curve: number[], tip: number[]}} Arc
 * @typedef {{width: number, height: number, boxes: Box[], arcs: Arc[]}} Diagram
 * @typedef {{mean: number, sd: number, median: number, quantiles: Record<string, number>}} Summary
 * @typedef {Record<string, Record<string, number[]>>} Intervals
 * @typedef {{marginals: Record<string, Record<string, number>>, log10_evidence: number,
 *   summaries?: Record<string, Summary>, intervals?: Intervals}} Posterior
 * @typedef {{name: string, title: string, description: string, states: string[], parents: string[], children: string[],
 *   form: string, distribution: string, rows: {given: string[], probabilities: number[]}[], row_count: number}} Variable
 */

export class Refusal extends Error {
  /** @param {{error: string, kind: string, contradiction?: string[]}} body */
  constructor(body) {
    super(body.error);
    this.kind = body.kind;
    this.contradiction = body.contradiction ?? [];
  }
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} rejects with a Refusal
 */
export async function ask(path, body) {
  const request = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, request);
    answer = await response.json();
  } catch {
    throw new Refusal({ error: "The server does not answer. Is credence serve still running?", kind: "offline" });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/**
 * @param {unknown} error
 * @returns {Refusal} anything else is a fault in the page, and is thrown on
 */
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * A variable's entry, also where it is named like a member that all objects have, such as "constructor".
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {string} name
 */
export function entry(record, name) {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

/**
 * Runs `work` at once or, if it is still running, once more when it ends: quick clicks never queue up questions.
 * `work` is told whether its answer has been overtaken.
 * @param {(stale: () => boolean) => Promise<void>} work
 * @param {(busy: boolean) => void} report
 */
export function latest(work, report) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    report((running = true));
    try {
      while (wanted) {
        wanted = false;
        await work(() => wanted);
      }
    } finally {
      report((running = false));
    }
  };
}
