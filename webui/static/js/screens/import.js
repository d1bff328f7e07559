// @ts-check
// Bringing in a spreadsheet of old results: choose it, look at what it holds, and add it.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { request } from "../lib/server.js";
import { counted, listed } from "../lib/words.js";
import { send } from "../live.js";
import { button, link, segmented, select } from "../parts/controls.js";
import { figures, frame, panel } from "../parts/frame.js";
import { dayOf } from "./outcome.js";
import { paperRow } from "./paper.js";

const ORDERS = [
  ["dmy", "Day first"],
  ["mdy", "Month first"],
  ["ymd", "Year first"],
];
const ENCODINGS = Object.entries({
  "": "Choose…",
  cp1252: "Western European",
  mac_roman: "Western European, older Mac",
  cp850: "Western European, MS-DOS",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1254: "Turkish",
  cp1253: "Greek",
  cp1251: "Cyrillic",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp932: "Japanese",
  cp949: "Korean",
  gb18030: "Simplified Chinese",
  cp950: "Traditional Chinese",
});

export function importScreen() {
  /** @type {{file: File, options: Record<string, string>, seen: Api.ImportView | null} | null} */
  let brought = null;
  /** @type {Api.ImportView | null} */
  let done = null;
  let [busy, failure] = [false, ""];

  /** @param {Record<string, string>} options */
  const query = (options) => new URLSearchParams(Object.entries(options).filter(([, value]) => value));

  /** @param {File} file @param {Record<string, string>} options */
  async function look(file, options) {
    const mine = (brought = { file, options, seen: brought && brought.file === file ? brought.seen : null });
    [busy, failure, done] = [true, "", null];
    redraw();
    const answer = await request("POST", `/api/import/preview?${query(options)}`, file).catch(
      (error) => error,
    );
    if (brought !== mine) return;
    busy = false;
    if (answer instanceof Error) [brought, failure] = [null, answer.message];
    else brought.seen = answer;
    redraw();
  }

  async function add() {
    if (!brought) return;
    busy = true;
    redraw();
    done = await send("POST", `/api/import?${query(brought.options)}`, brought.file);
    [busy, brought] = [false, done ? null : brought];
    redraw();
  }

  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    if (target.files && target.files.length) look(target.files[0], {});
    target.value = ""; // or choosing the same file again, once mended, would go unnoticed
  }

  /** @param {NonNullable<typeof brought>} brought */
  function preview({ file, options, seen }) {
    if (!seen) return h("p.panel.quiet", `Reading ${file.name}…`);
    /** @param {string} key */
    const set = (key) => (/** @type {string} */ value) =>
      look(file, Object.assign({}, options, { [key]: value }));
    const hasGames = seen.games > 0;
    return panel(
      seen.problem
        ? "Nothing is added yet"
        : hasGames
          ? `${counted(seen.games, "game")} to add`
          : "Nothing new",
      seen.problem ? h("p.caution", seen.problem) : contents(seen),
      (options.dates || seen.asks.includes("dates")) &&
        segmented("Dates", ORDERS, options.dates, set("dates")),
      (options.encoding || seen.asks.includes("encoding")) &&
        h(
          "label",
          "If the names look wrong, choose their language",
          select("Encoding", ENCODINGS, options.encoding, set("encoding")),
        ),
      hasGames &&
        button(busy ? "One moment…" : "Add them", add, { primary: true, symbol: "check", disabled: busy }),
    );
  }

  function content() {
    const picker = h("input.unseen", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange });
    const isFresh = !brought && !done;
    return h(
      "div.narrow",
      h(
        "div",
        { role: "status" },
        failure && h("p.panel", failure),
        brought && preview(brought),
        done &&
          panel(
            `${counted(done.games, "game")} added`,
            link("See the standings", "#home", { primary: true }),
          ),
      ),
      panel(
        isFresh ? "Years of score sheets?" : "Another file",
        isFresh && guide(),
        h("label.button", { class: { primary: isFresh } }, "Choose a file", picker),
      ),
    );
  }

  return { view: () => frame("Bring in a spreadsheet", content(), ["Past games", "#history"]) };
}

function guide() {
  const rows = [
    ["2019-12-26", 312, 287, "–"],
    ["2019-12-27", 250, 301, 296],
  ];
  return [
    h("p", "Type them into a spreadsheet like this one, and save it as CSV."),
    figures(["Date", "Ann", "Bo", "Cy"], rows),
    h("p.quiet", "Date, Player and Total columns work too. You see what it holds before anything is added."),
  ];
}

/** @param {Api.ImportView} seen */
function contents({ first, last, people, sample, already, left_out: leftOut }) {
  /** @param {Api.ImportedPerson} person */
  const chip = ({ name, games, new: isNew }) =>
    h(
      "li",
      { class: { fresh: isNew } },
      h("strong", h("bdi", name)),
      isNew ? " (new) " : " ",
      h("small", counted(games, "game")),
    );
  const row = (/** @type {Api.PaperSheet} */ game) => h("li", paperRow(game));
  return [
    first && last && h("p", `From ${dayOf(first)} to ${dayOf(last)}.`),
    people.length > 0 && h("ul.chips", people.map(chip)),
    sample.length > 0 && h("ul.games", sample.map(row)),
    already > 0 &&
      h("p", `${counted(already, "game")} in this file ${already === 1 ? "is" : "are"} here already.`),
    leftOut.length > 0 && h("p.quiet", `Left out: ${listed(leftOut)}.`),
  ];
}
