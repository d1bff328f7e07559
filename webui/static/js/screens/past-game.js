// @ts-check
// One game's ending and card: to read, to print, to open again or to delete.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { NO_ANSWER } from "../lib/server.js";
import { live, send } from "../live.js";
import { card } from "../parts/card.js";
import { button, link, toggle } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { confirm } from "../parts/sheet.js";
import { finale, pictureButton } from "../table/result.js";
import { cameFromHistory, gameInPlay, remarks, resume } from "./history.js";

/** @typedef {(method: string, ending: string, body?: object) => Promise<unknown>} Change */

/** @param {string} [id] */
export function pastGameScreen(id) {
  const saved = new Resource(`/api/games/${Number(id)}`);
  /** @type {Resource | null} */
  let ending = null;
  /** @type {Change} */
  const change = async (method, path, body) => {
    const done = await send(method, saved.path + path, body);
    [saved, ending].forEach((each) => each && each.load());
    return done;
  };
  const back = cameFromHistory() ? ["Back", "#history"] : undefined;
  const remove = () => send("DELETE", saved.path).then((done) => done && (location.hash = "#history"));
  const isUnreadable = () => !saved.data && saved.error && saved.error !== NO_ANSWER;
  /** @param {Api.PastGame} past */
  const shown = (past) => {
    if (past.game.over && !ending) ending = new Resource(`${saved.path}/ending`);
    return view(past, ending && ending.data, change);
  };
  const content = () => [
    loaded(saved, shown),
    isUnreadable() && h("div.buttons", button("Delete this game", remove)),
  ];
  return { view: () => frame("Scorecard", content(), back) };
}

/**
 * @param {Api.PastGame} past
 * @param {Api.EndingView | null} ending
 * @param {Change} change
 */
function view({ started, deleted, simulated, game }, ending, change) {
  const putBack = () => change("POST", "/restore", {});
  const count = (/** @type {boolean} */ counts) => change("POST", "/demo", { demo: !counts });
  const counting = toggle("Counts in the records", "Switch it off for a practice game.", !game.demo, count);
  const edits = game.edits.map((edit) => h("li", edit));
  const shown = [pictureButton(game, ending), link("Review", `#review/${game.id}`, { symbol: "chart" })];
  return [
    game.over && finale(game, ending, shown, "h2"),
    card(game),
    h(
      "div.panel",
      !game.over && h("h2", "Not finished yet"),
      h("p.quiet", remarks(Object.assign({ simulated }, game), started)),
      deleted && h("p.caution", "This game is deleted, and counts in nobody’s record."),
      h(
        "div.buttons",
        deleted
          ? button("Put it back", putBack, { primary: true, symbol: "undo" })
          : button(game.over ? "Open to mend" : "Resume", () => resume(game), { symbol: "pencil" }),
        button("Print", () => window.print(), { symbol: "print" }),
        link("Turns", `#turns/${game.id}`, { symbol: "list" }),
        link("Past games", "#history", { symbol: "history" }),
        !deleted && button("Delete", () => remove(game, change), { symbol: "close" }),
      ),
      !deleted && h("div.unprinted", counting),
    ),
    edits.length > 0 && panel("Edits", h("ul", edits)),
  ];
}

/**
 * @param {Api.GameView} game
 * @param {Change} change
 */
function remove(game, change) {
  const act = () => change("DELETE", "");
  const playing = live.state.game && live.state.game.id === game.id && gameInPlay();
  if (!playing) return act();
  const warning = () =>
    h("p", `${playing} leaves the table, on every device. Past games keeps it under Deleted.`);
  return confirm("Delete the game being played?", warning, ["Delete it", "Keep playing"], act);
}
