import { button, byId, make, notice, refill } from "./dom.js";
import { fromLog } from "./format.js";

/** @typedef {import("./main.js").Page} Page */

/**
 * @param {Page} page
 * @param {string} name
 */
function chip({ view, beliefs, actions }, name) {
  const finding = `${name} = ${view.given.get(name)}`;
  const element = button(`${finding} ✕`, () => actions.retract(name), "chip");
  element.classList.toggle("conflict", beliefs.contradiction.includes(name));
  element.setAttribute("aria-label", `Retract ${finding}`);
  return element;
}

/**
 * @param {Page} page
 * @param {import("./api.js").Refusal} [problem] why there is no posterior
 */
export function showEvidence(page, problem) {
  const { view, beliefs, actions } = page;
  const chips = [...view.given.keys()].map((name) => chip(page, name));
  refill(byId("evidence"), [
    chips.length > 0
      ? make("div", "chips", ...chips, button("Clear all", () => actions.change({ given: new Map() }), "link"))
      : make("p", "quiet", "None yet. Click a state to observe it, and again to retract it."),
  ]);
  const impossible = problem?.kind === "impossible";
  const probability = impossible ? "0" : beliefs.posterior && fromLog(beliefs.posterior.log10_evidence);
  byId("evidence-probability").textContent = chips.length > 0 && probability ? `P(evidence) = ${probability}` : "";

  if (!impossible) return problem ? notice("problem", make("p", "", problem.message)) : notice("problem");
  const advice =
    beliefs.contradiction.length === 1
      ? " The network gives this finding probability 0. Retract it:"
      : " These findings cannot all hold. Retract one of them:";
  notice(
    "problem",
    make("p", "", make("strong", "", "The evidence is impossible."), advice),
    make("div", "chips", ...beliefs.contradiction.map((name) => chip(page, name))),
  );
}
