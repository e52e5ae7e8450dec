import { readAddress, writeAddress } from "./address.js";
import { ask, latest, refusal } from "./api.js";
import { observedState } from "./box.js";
import { button, byId, make, notice } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { Graph } from "./graph.js";
import { setUpSearch } from "./search.js";
import { setUpTabs, showTab } from "./tabs.js";

/**
 * @typedef {import("./address.js").View} View
 * @typedef {import("./api.js").Posterior} Posterior
 *
 * @typedef {object} Page what the parts of the page are drawn from
 * @property {View} view
 * @property {import("./api.js").Network} network
 * @property {import("./box.js").Beliefs} beliefs
 * @property {(name: string) => import("./api.js").Box | undefined} boxOf
 * @property {typeof actions} actions
 */

const POLL_MILLISECONDS = 400;

const actions = {
  /** @param {Partial<View>} changes */
  change(changes) {
    page.view = { ...page.view, ...changes };
    writeAddress(page.view, "given" in changes || "around" in changes);
    refresh();
  },
  /** @type {(name: string, state: string) => void} */
  observe: (name, state) => actions.change({ given: new Map(page.view.given).set(name, state) }),
  /** @type {(name: string) => void} */
  retract: (name) => actions.change({ given: new Map([...page.view.given].filter(([other]) => other !== name)) }),
  /** @type {(variable: {name: string, states: string[]}, state: string) => void} */
  toggle(variable, state) {
    const observed = observedState(variable, { ...page.beliefs, given: page.view.given });
    observed === state ? actions.retract(variable.name) : actions.observe(variable.name, state);
  },
  /** @type {(name: string) => void} */
  select: (name) => actions.change({ selected: name, state: "" }),
  /** @type {(name: string) => void} */
  goTo(name) {
    graph.goTo(name);
    actions.change({ selected: name, state: "", ...(page.boxOf(name) ? {} : { around: name }) });
  },
};

const graph = new Graph(byId("graph"), actions);
const intervalSwitch = /** @type {HTMLInputElement} */ (byId("intervals"));

/** @type {Page} */
const page = {
  view: readAddress(),
  network: { version: "", file: "", name: "", description: "", has_counts: false, variables: [] },
  beliefs: { given: new Map(), selected: "", contradiction: [] },
  boxOf: (name) => graph.diagram.boxes.find((box) => box.name === name),
  actions,
};

/** The version of the file that the server last reported, and the questions that the page holds answers to. */
const held = { version: "", part: "", diagram: "", posterior: "", intervals: "" };
/** @type {import("./api.js").Refusal | undefined} */
let problem;

function question() {
  const { given, around } = page.view;
  return { given: Object.fromEntries(given), targets: around ? graph.diagram.boxes.map((box) => box.name) : [] };
}

async function loadNetwork() {
  if (page.network.version && page.network.version === held.version) return;
  page.network = await ask("network");
  const { name, file, version, has_counts, variables } = page.network;
  held.version = version;
  byId("title").textContent = name && name !== "unknown" ? name : file;
  document.title = `${byId("title").textContent} – Credence`;
  byId("intervals-switch").hidden = !has_counts;
  for (const key of /** @type {const} */ (["selected", "around"])) {
    if (!variables.some((variable) => variable.name === page.view[key])) page.view[key] = "";
  }
}

/**
 * @param {string} around
 * @param {number} radius
 * @param {number} shown
 */
function showPart(around, radius, shown) {
  if (!around) return notice("part");
  const sizes = `${shown} of ${page.network.variables.length}`;
  notice(
    "part",
    `Within ${radius} arc${radius === 1 ? "" : "s"} of ${around}: ${sizes} variables`,
    button("Wider", () => actions.change({ radius: radius + 1 })),
    button("Narrower", () => actions.change({ radius: Math.max(1, radius - 1) })),
    button("Show all", () => actions.change({ around: "" })),
  );
}

/** A network that is too large to draw is shown a neighbourhood at a time. */
async function loadDiagram() {
  const { around, radius, selected } = page.view;
  const part = JSON.stringify(around ? { around: [around], radius } : {});
  if (held.diagram === page.network.version + part) return;
  try {
    const diagram = await ask("diagram", JSON.parse(part));
    showPart(around, radius, diagram.boxes.length);
    graph.setDiagram(diagram, held.part === part);
  } catch (error) {
    if (around || refusal(error).kind !== "too_costly") throw error;
    return actions.change({ around: selected || page.network.variables[0].name });
  }
  if (held.part !== part && !around && graph.viewport.scaleToFit(graph.diagram) < 0.3) graph.goTo(selected, false);
  Object.assign(held, { part, diagram: page.network.version + part });
  page.beliefs.prior = await ask("query", { ...question(), given: {} }).catch((error) => void refusal(error));
}

async function loadPosterior() {
  const asked = question();
  const key = held.diagram + JSON.stringify(asked);
  if (held.posterior === key) return;
  Object.assign(held, { posterior: "", intervals: "" });
  const { given } = page.view;
  /** @type {Posterior} */
  const posterior = (given.size === 0 && page.beliefs.prior) || (await ask("query", asked));
  page.beliefs = { ...page.beliefs, posterior, intervals: undefined };
  held.posterior = key;
}

/** Brings the bars up to date with the view. Slower answers follow in `elaborate`. */
const refresh = latest(async (stale) => {
  try {
    for (const step of [loadNetwork, loadDiagram, loadPosterior]) {
      await step();
      if (stale()) return;
    }
    problem = undefined;
  } catch (error) {
    problem = refusal(error);
    held.posterior = "";
    page.beliefs = { ...page.beliefs, posterior: undefined, intervals: undefined };
    if (stale()) return;
  }
  const { given, selected, intervals } = page.view;
  page.beliefs = { ...page.beliefs, given, selected, contradiction: problem?.contradiction ?? [] };
  intervalSwitch.checked = intervals;
  if (!intervals) [page.beliefs.intervals, held.intervals] = [undefined, ""];
  graph.show(page.beliefs);
  showEvidence(page, problem);
  elaborate();
}, (busy) => document.body.setAttribute("aria-busy", String(busy)));

/** @param {() => boolean} stale */
async function loadIntervals(stale) {
  const key = held.posterior;
  if (!page.network.has_counts || !page.view.intervals || !key || held.intervals === key) return;
  try {
    /** @type {Posterior} */
    const answer = await ask("query", { ...question(), interval: 0.95 });
    if (stale() || held.posterior !== key) return;
    held.intervals = key;
    page.beliefs = { ...page.beliefs, intervals: answer.intervals };
    graph.show(page.beliefs);
  } catch (error) {
    if (!stale()) notice("problem", make("p", "", `No intervals: ${refusal(error).message}`));
  }
}

const elaborate = latest(async (stale) => {
  await loadIntervals(stale);
  if (!stale()) await showTab(page, stale);
}, (busy) => byId("details").setAttribute("aria-busy", String(busy)));

async function watchFile() {
  let [heading, text] = ["", ""];
  try {
    const status = await ask("status");
    [heading, text] = ["The file has a problem, so this is the last version that loaded.", status.problem];
    if (status.version !== held.version || problem?.kind === "offline") {
      held.version = status.version;
      refresh();
    }
  } catch (error) {
    [heading, text] = ["Not connected.", refusal(error).message];
  }
  const unchanged = (byId("file-problem").querySelector("pre")?.textContent ?? "") === text;
  if (!unchanged) notice("file-problem", ...(text ? [make("strong", "", heading), make("pre", "", text)] : []));
  setTimeout(watchFile, POLL_MILLISECONDS);
}

setUpSearch(() => page.network.variables, actions.goTo);
setUpTabs((tab) => actions.change({ tab }));
intervalSwitch.addEventListener("change", () => actions.change({ intervals: intervalSwitch.checked }));
byId("zoom-in").addEventListener("click", () => graph.viewport.zoom(1.25));
byId("zoom-out").addEventListener("click", () => graph.viewport.zoom(0.8));
byId("zoom-fit").addEventListener("click", () => graph.fit());
addEventListener("popstate", () => ((page.view = readAddress()), refresh()));
refresh().then(watchFile);
