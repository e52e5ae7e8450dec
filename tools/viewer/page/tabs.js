import { refusal } from "./api.js";
import { byId, make, refill } from "./dom.js";
import { explainTab, mapTab, suggestTab } from "./insights.js";
import { variableTab } from "./variable.js";

/** @typedef {import("./main.js").Page} Page */

/** @type {Map<string, (page: Page) => Promise<import("./dom.js").Child[]>>} */
const CONTENTS = new Map([
  ["variable", variableTab],
  ["explain", explainTab],
  ["suggest", suggestTab],
  ["map", mapTab],
]);

const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);

/** @param {(tab: string) => void} choose */
export function setUpTabs(choose) {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(tab.dataset.tab ?? ""));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs[(index + (key === "ArrowRight" ? 1 : tabs.length - 1)) % tabs.length];
      next.focus();
      next.click();
    });
  });
}

/**
 * An answer to an earlier question never stays up for long while the next is worked out.
 * @param {Page} page
 * @param {() => boolean} stale
 */
export async function showTab(page, stale) {
  const name = CONTENTS.has(page.view.tab) ? page.view.tab : "variable";
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", String(tab.dataset.tab === name));
    tab.tabIndex = tab.dataset.tab === name ? 0 : -1;
  }
  const waiting = setTimeout(() => refill(byId("details"), [make("p", "quiet", "Working…")]), 300);
  const content = await (CONTENTS.get(name) ?? variableTab)(page).catch((error) => [make("p", "", refusal(error).message)]);
  clearTimeout(waiting);
  if (!stale()) refill(byId("details"), content);
}
