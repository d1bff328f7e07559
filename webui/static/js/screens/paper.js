// @ts-check
// A game from a paper score sheet: to add, or to correct.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { send } from "../live.js";
import { button, iconButton, link } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { toast } from "../parts/toast.js";
import { dayOf } from "./outcome.js";

/** @typedef {{name: string, total: string}} Line */

/** @param {string} [id] of the game to correct */
export function paperScreen(id) {
  const path = id ? `/api/games/${Number(id)}/paper` : "/api/games/paper";
  const setup = new Resource("/api/setup");
  const saved = id ? new Resource(path) : null;
  /** @type {{date: string, lines: Line[]} | null} */
  let sheet = null;
  /** @type {Api.PaperView[]} */
  const added = [];
  let busy = false;

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    if (!sheet || busy) return;
    const lines = sheet.lines.filter(({ total }) => total.trim());
    const wrong = lines.find(({ total }) => !/^\d{1,9}$/.test(total.trim()));
    if (wrong) return toast(`“${wrong.total}” is not a total.`);
    const players = lines.map(({ name, total }) => ({ name, total: Number(total) }));
    busy = true;
    const done = await send("POST", path, { date: sheet.date, players });
    busy = false;
    if (done && id) location.hash = "#history";
    else if (done) {
      added.unshift(done);
      // The next sheet in the drawer is likely to have the same names.
      sheet.lines.forEach((line) => (line.total = ""));
    }
    return redraw();
  }

  /** @param {string} method @param {string} ending */
  const change = (method, ending) =>
    send(method, `/api/games/${Number(id)}${ending}`, ending ? {} : undefined).then(
      () => saved && saved.load(),
    );

  /**
   * @param {Api.SetupView} known
   * @param {Api.PaperView | null} game
   */
  function form(known, game) {
    const filled = (sheet = sheet || begin(game));
    const { lines } = filled;
    const unseated = known.players.filter(({ name }) => !lines.some((line) => line.name === name));
    /** @param {string} name */
    const seat = (name) => {
      const free = name && lines.find((line) => !line.name);
      if (free) free.name = name;
      else lines.push({ name, total: "" });
      redraw();
    };
    const hasRoom = lines.length < known.limits.players;
    return h(
      "form.panel.pad",
      { onsubmit: save },
      h("label", "Date", field(filled, "date", { type: "date", placeholder: "2019-12-26", required: true })),
      lines.map((line, place) => lineOf(line, place, () => lines.splice(place, 1) && redraw())),
      (hasRoom || lines.some(({ name }) => !name)) &&
        h(
          "div.buttons",
          unseated
            .slice(0, known.limits.players)
            .map(({ name }) => button(name, () => seat(name), { symbol: "plus" })),
          hasRoom && button("Someone else", () => seat(""), { symbol: "plus" }),
        ),
      h("p.quiet", "Leave the total empty for someone who did not play."),
      game && game.deleted && h("p.caution", "This game is deleted, and counts in nobody’s record."),
      h(
        "div.buttons",
        h("button.button.primary", game ? "Save the changes" : "Add this game"),
        game && game.deleted && button("Put it back", () => change("POST", "/restore"), { symbol: "undo" }),
        game && !game.deleted && button("Delete", () => change("DELETE", ""), { symbol: "close" }),
      ),
    );
  }

  /** @param {Api.SetupView} known */
  const content = (known) => [
    saved ? loaded(saved, (/** @type {Api.PaperView} */ game) => form(known, game)) : form(known, null),
    h("div", { role: "status" }, added.length > 0 && panel("Added", h("ul.games", added.map(addedRow)))),
  ];
  return {
    view: () =>
      frame(id ? "A paper game" : "Add a paper game", h("div.narrow", loaded(setup, content)), [
        "Past games",
        "#history",
      ]),
  };
}

/** @param {Api.PaperView | null} game */
function begin(game) {
  const blank = () => ({ name: "", total: "" });
  if (!game) return { date: "", lines: [blank(), blank()] };
  return { date: game.date, lines: game.players.map(({ name, total }) => ({ name, total: String(total) })) };
}

/**
 * @param {Line} line
 * @param {number} place
 * @param {() => unknown} remove
 */
function lineOf(line, place, remove) {
  const player = `player ${place + 1}`;
  return h(
    "div.row",
    field(line, "name", { "aria-label": `Name of ${player}`, placeholder: "Name", autocapitalize: "words" }),
    field(line, "total", { "aria-label": `Total of ${player}`, placeholder: "Total", inputmode: "numeric" }),
    iconButton("close", `Remove ${player}`, remove),
  );
}

/**
 * @param {Record<string, any>} holder
 * @param {string} key
 * @param {object} attributes
 */
function field(holder, key, attributes) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => (holder[key] = target.value);
  return h("input.field", Object.assign({ value: holder[key], oninput, autocomplete: "off" }, attributes));
}

/** @param {Api.PaperView} game */
function addedRow({ id, date, players }) {
  return h("li", paperRow({ date, players }), link("Correct", `#paper/${id}`));
}

/** @param {Api.PaperSheet} game */
export function paperRow({ date, players }) {
  const totals = players.map(({ name, total }) => h("span.finish", h("bdi", name), " ", h("strong", total)));
  return h("div.grow", h("p", totals), h("small", dayOf(date)));
}
