// The family's record: each player's figures, every game, newest first, and backups of them.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { dated } from "../lib/words.js";
import { send } from "../live.js";
import { button, link, segmented } from "../parts/controls.js";
import { figures, frame, loaded, panel, TABLE } from "../parts/frame.js";
import { icon } from "../parts/icons.js";
import { openSheet } from "../parts/sheet.js";

const SHELVES = [
  ["all", "All"],
  ["real", "Real dice"],
  ["screen", "On screen"],
  ["deleted", "Deleted"],
];
const NEARBY = /^#(history|card|review|turns|people|progress)/;

// The list as it was left for a nearby screen, so that going back returns to the same row.
let visit = null;
let restoring = false;

export function historyScreen() {
  window.addEventListener("hashchange", endVisit);
  if (visit) {
    const { scroll } = visit;
    requestAnimationFrame(() => window.scrollTo(0, scroll));
    refresh();
  } else open("all");
  const onclick = () => {
    visit.scroll = window.pageYOffset;
  };
  const content = (state) => loaded(visit.list, (data) => view(data, state));
  return { view: (state) => h("div", { onclick }, frame("Past games", content(state))) };
}

function endVisit() {
  if (!NEARBY.test(location.hash)) visit = null;
}

export function cameFromHistory() {
  return visit !== null;
}

function open(shelf) {
  const shown = visit && visit.list.data;
  visit = { shelf, list: new Resource(`/api/games?shelf=${shelf}`), scroll: 0 };
  visit.list.data = shown; // until the new list comes, so that the page does not jump
}

/** Fetches as many games as are shown, or the next page too, and only then replaces them. */
async function refresh(older = false) {
  if (!visit) return;
  const { list } = visit;
  const count = list.data ? list.data.games.length + older : 0;
  let fresh = older ? list.data : await send("GET", list.path);
  while (fresh && fresh.more && fresh.games.length < count) {
    const next = await send("GET", `${list.path}&before=${fresh.more}`);
    fresh = next && Object.assign(next, { games: fresh.games.concat(next.games) });
  }
  list.data = fresh || list.data;
  redraw();
}

function view({ games, more, records }, state) {
  const rows = games.map((game) => gameRow(game, state.game && state.game.id === game.id));
  const picker = h("input.unseen", { type: "file", accept: ".zip", onchange: restore });
  return [
    h("div.panel.shelves", segmented("Which games", SHELVES, visit.shelf, open)),
    records.length > 0 && panel("The record", recordTable(records)),
    h(
      "div.panel",
      h(
        "div.buttons",
        link("Rename or merge people", "#people", { symbol: "person" }),
        download("Back up", "/api/backup.zip"),
        h("label.button", restoring ? "Restoring…" : "Restore a backup", picker),
      ),
    ),
    panel(
      "Games",
      rows.length ? h("ul.games", rows) : h("p", "No games here yet."),
      more && button("Older games", () => refresh(true)),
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

async function restore({ target }) {
  if (!target.files.length) return;
  restoring = true;
  redraw();
  const done = await send("POST", "/api/restore", target.files[0]);
  target.value = ""; // or choosing the same file again would go unnoticed
  restoring = false;
  if (done) openSheet(() => ({ title: "Backup restored", body: h("p", done.text) }));
  refresh();
}

function recordTable(players) {
  const figure = (number) => (number === null ? "–" : Math.round(number).toLocaleString());
  return figures(
    ["Player", "Games", "Wins", "Average", "Best", "Solo best", "Kismets"],
    players.map((each) => [
      h("a.person", { href: `#progress/${encodeURIComponent(each.name)}` }, each.name),
      ...[each.games, each.wins, each.average, each.best, each.solo_best, each.kismets].map(figure),
    ]),
  );
}

/** When a game was played, and what sets it apart. */
export function remarks(game, started, ...more) {
  const kind = game.demo ? "demo, not in the records" : game.virtual && "dice on the screen";
  const notes = [dated(started), ...more, game.early && "finished early", kind, ...game.rule_labels];
  return notes.filter(Boolean).join(" · ");
}

function gameRow(game, onTable) {
  const unfinished = !game.over && (onTable ? "being played" : "unfinished");
  const standing = ({ name, total, won, left, computer }) =>
    h(
      "span.finish",
      { class: { won } },
      won && [icon("crown"), h("span.unseen", "Winner: ")],
      name,
      computer && " (computer)",
      left && " (left)",
      " ",
      h("strong", total),
    );
  const notes = remarks(game, game.started, unfinished, game.edited && "edited");
  return h(
    "li",
    h("div.grow", h("p.finishes", game.players.map(standing)), h("small", notes)),
    h("div.buttons", nextStep(game), link("Card", `#card/${game.id}`)),
  );
}

function nextStep(game) {
  const putBack = () => send("POST", `/api/games/${game.id}/restore`, {}).then(() => refresh());
  if (visit.shelf === "deleted") return button("Put it back", putBack);
  return game.over
    ? link("Review", `#review/${game.id}`)
    : button("Resume", () => resume(game), { primary: true });
}

export async function resume({ id }) {
  if (await send("POST", `/api/games/${id}/resume`, {})) location.hash = TABLE;
}
