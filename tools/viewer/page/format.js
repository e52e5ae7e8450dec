/**
 * Only certainty shows as 0% or 100%.
 * @param {number | null | undefined} p
 */
export function percent(p) {
  if (typeof p !== "number") return "–";
  if (p === 0 || p === 1) return `${100 * p}%`;
  return p < 0.0005 ? "<0.1%" : p >= 0.9995 ? ">99.9%" : `${(100 * p).toFixed(1)}%`;
}

/** @param {number | null | undefined} x */
export function figure(x, digits = 3) {
  if (typeof x !== "number") return "–";
  if (x !== 0 && Math.abs(x) < 1e-4) return x.toExponential(digits - 1);
  return String(Number(x.toPrecision(digits)));
}

/**
 * A probability, which is not rounded up to certainty.
 * @param {number | null | undefined} p
 */
export function chance(p, digits = 3) {
  const text = figure(p, digits);
  return text === "1" && Number(p) < 1 - 1e-12 ? `>0.${"9".repeat(digits)}` : text;
}

/**
 * A probability from its logarithm, also beyond the range of a number.
 * @param {number} log10
 */
export function fromLog(log10) {
  const exponent = Math.floor(log10);
  return log10 > -300 ? chance(10 ** log10) : `${(10 ** (log10 - exponent)).toFixed(2)}e${exponent}`;
}

/** @param {import("./api.js").Summary} summary */
export function meanAndSpread({ mean, sd }) {
  return `mean ${figure(Math.abs(mean) < 1e-9 * sd ? 0 : mean, 4)}, sd ${figure(sd)}`;
}
