// All that makes a view is in the address: #given.Watson=yes&selected=Ice&tab=explain

/**
 * @typedef {object} View
 * @property {Map<string, string>} given
 * @property {string} selected a variable, or ""
 * @property {string} state of the selected variable, to be explained; or ""
 * @property {string} tab
 * @property {string} around the variable whose neighbourhood is shown, or ""
 * @property {number} radius
 * @property {boolean} intervals
 */

const GIVEN = "given.";

/** @returns {View} */
export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const findings = [...parts].filter(([key]) => key.startsWith(GIVEN));
  return {
    given: new Map(findings.map(([key, state]) => [key.slice(GIVEN.length), state])),
    selected: parts.get("selected") ?? "",
    state: parts.get("state") ?? "",
    tab: parts.get("tab") ?? "variable",
    around: parts.get("around") ?? "",
    radius: Number(parts.get("radius") ?? 1),
    intervals: parts.get("intervals") !== "off",
  };
}

/**
 * @param {View} view
 * @param {boolean} remember whether Back should undo it
 */
export function writeAddress(view, remember) {
  const parts = new URLSearchParams([...view.given].map(([name, state]) => [GIVEN + name, state]));
  if (view.selected) parts.set("selected", view.selected);
  if (view.state) parts.set("state", view.state);
  if (view.tab !== "variable") parts.set("tab", view.tab);
  if (view.around) parts.set("around", view.around);
  if (view.around && view.radius !== 1) parts.set("radius", String(view.radius));
  if (!view.intervals) parts.set("intervals", "off");
  const address = String(parts) ? `#${parts}` : location.pathname;
  remember ? history.pushState(null, "", address) : history.replaceState(null, "", address);
}
