// The family's record: each player's figures, and every game, newest first.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { dated } from "../lib/words.js";
import { send } from "../live.js";
import { button, link } from "../parts/controls.js";
import { figures, frame, loaded, panel, TABLE } from "../parts/frame.js";
import { icon } from "../parts/icons.js";

export function historyScreen() {
  const history = new Resource("/api/games");
  return { view: () => frame("Past games", loaded(history, view)) };
}

function view(history) {
  if (!history.games.length) return panel("No games yet", h("p", "Every game you play is kept here."));
  return [
    history.records.length > 0 && panel("The record", records(history.records)),
    panel(
      "Games",
      h("ul.games", history.games.map(gameRow)),
      history.more && button("Older games", () => loadOlder(history)),
    ),
    panel(
      "Take them with you",
      h(
        "div.buttons",
        download("Spreadsheet (CSV)", "/api/export.csv"),
        download("For programs (JSON)", "/api/export.json"),
      ),
    ),
  ];
}

function download(label, href) {
  return h("a.button", { href, download: "" }, label);
}

async function loadOlder(history) {
  const before = history.more;
  const older = await send("GET", `/api/games?before=${before}`);
  if (!older || history.more !== before) return;
  Object.assign(history, { games: history.games.concat(older.games), more: older.more });
  redraw();
}

function records(players) {
  const figure = (number) => (number === null ? "–" : Math.round(number).toLocaleString());
  return figures(
    ["Player", "Games", "Wins", "Average", "Best", "Solo best", "Kismets"],
    players.map((each) => [
      each.name,
      ...[each.games, each.wins, each.average, each.best, each.solo_best, each.kismets].map(figure),
    ]),
  );
}

function gameRow(game) {
  const notes = [
    dated(game.started),
    !game.over && (game.current ? "being played" : "unfinished"),
    game.virtual && "dice on the screen",
    ...game.rule_labels,
    game.edited && "edited",
  ];
  const standing = ({ name, total, won, left }) =>
    h(
      "span.finish",
      { class: { won } },
      won && [icon("crown"), h("span.unseen", "Winner: ")],
      name,
      left && " (left)",
      " ",
      h("strong", total),
    );
  return h(
    "li",
    h("div.grow", h("p.finishes", game.players.map(standing)), h("small", notes.filter(Boolean).join(" · "))),
    h(
      "div.buttons",
      game.over
        ? link("Review", `#review/${game.id}`)
        : button("Resume", () => resume(game), { primary: true }),
      link("Card", `#card/${game.id}`),
    ),
  );
}

async function resume({ id, current }) {
  if (current || (await send("POST", `/api/games/${id}/resume`, {}))) location.hash = TABLE;
}
