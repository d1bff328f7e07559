// One game's card: to read, to print, to open again or to delete.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { NO_ANSWER } from "../lib/server.js";
import { send } from "../live.js";
import { card } from "../parts/card.js";
import { button, link, toggle } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { detail, verdict } from "../table/result.js";
import { cameFromHistory, remarks, resume } from "./history.js";

export function pastGameScreen(id) {
  const saved = new Resource(`/api/games/${Number(id)}`);
  const change = (method, ending, body) => send(method, saved.path + ending, body).then(() => saved.load());
  const back = cameFromHistory() ? ["Back", "#history"] : undefined;
  const remove = () => send("DELETE", saved.path).then((done) => done && (location.hash = "#history"));
  const isUnreadable = () => !saved.data && saved.error && saved.error !== NO_ANSWER;
  const content = () => [
    loaded(saved, (data) => view(data, change)),
    isUnreadable() && h("div.buttons", button("Delete this game", remove)),
  ];
  return { view: () => frame("Scorecard", content(), back) };
}

function view({ started, deleted, game }, change) {
  const putBack = button("Put it back", () => change("POST", "/restore", {}), {
    primary: true,
    symbol: "undo",
  });
  const open = button(game.over ? "Open to mend" : "Resume", () => resume(game), { symbol: "pencil" });
  const count = (counts) => change("POST", "/demo", { demo: !counts });
  const counting = toggle("Counts in the records", "Off once the demo has thrown dice.", !game.demo, count);
  const edits = game.edits.map((edit) => h("li", edit));
  return [
    h(
      "div.panel",
      h("h2", game.over ? verdict(game) : "Not finished yet"),
      game.over && (game.players.length > 1 || game.early) && h("p", detail(game)),
      h("p.quiet", remarks(game, started)),
      deleted && h("p.caution", "This game is deleted, and counts in nobody’s record."),
      h(
        "div.buttons",
        deleted ? putBack : open,
        button("Print", () => window.print(), { symbol: "print" }),
        game.over && link("Review", `#review/${game.id}`, { symbol: "chart" }),
        link("Turns", `#turns/${game.id}`, { symbol: "list" }),
        link("Past games", "#history", { symbol: "history" }),
        !deleted && button("Delete", () => change("DELETE", ""), { symbol: "close" }),
      ),
    ),
    card(game),
    edits.length > 0 && panel("Edits", h("ul", edits)),
    !deleted && h("div.panel.unprinted", counting),
  ];
}
