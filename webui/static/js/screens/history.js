// @ts-check
// Every game, newest first, and the ways to bring games in and take them away.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { Resource } from "../lib/resource.js";
import { dated, listed } from "../lib/words.js";
import { live, send } from "../live.js";
import { button, link, segmented, select, token } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { icon } from "../parts/icons.js";
import { confirm } from "../parts/sheet.js";
import { backupPanel, eraseButton } from "./backup.js";
import { download } from "./downloads.js";
import { paperLinks, returnToTable } from "./home.js";
import { dayOf } from "./outcome.js";
import { cardOf } from "./standings.js";

const SHELVES = [
  ["all", "All"],
  ["real", "Real dice"],
  ["screen", "On screen"],
  ["deleted", "Deleted"],
];
const NEARBY = /^#(history|card|paper|review|turns|people)/;

/**
 * The list as it was left for a nearby screen, so that going back returns to the same row.
 * @type {{shelf: string, year: string, list: Resource, scroll: number} | null}
 */
let visit = null;
/** @type {string[]} They stay on offer while another list is fetched. */
let years = [];

export function historyScreen() {
  window.addEventListener("hashchange", endVisit);
  if (visit) {
    const { scroll } = visit;
    requestAnimationFrame(() => window.scrollTo(0, scroll));
    refresh();
  } else open("all", "");
  const onclick = () => {
    if (visit) visit.scroll = window.pageYOffset;
  };
  return { view: () => h("div", { onclick }, frame("Past games", visit && view(visit))) };
}

function endVisit() {
  if (!NEARBY.test(location.hash)) visit = null;
}

export function cameFromHistory() {
  return visit !== null;
}

/** @param {string} shelf @param {string} year empty for all */
function open(shelf, year) {
  const list = new Resource(`/api/games?shelf=${shelf}${year && `&year=${year}`}`);
  visit = { shelf, year, list, scroll: 0 };
  redraw();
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

/** @param {NonNullable<typeof visit>} visit */
function view({ shelf, year, list }) {
  /** @param {Api.HistoryView} history */
  const rows = ({ games, more }) => [
    games.length ? h("ul.games", games.map(gameRow)) : h("p", "No games here."),
    more && button("Older games", () => refresh(true)),
  ];
  years = list.data ? list.data.years.map(String) : years;
  const choices = [["", "Any year"], ...years.map((each) => [each, each])];
  const filters = h(
    "div.periods",
    segmented("Which games", SHELVES, shelf, (/** @type {string} */ chosen) => open(chosen, year)),
    years.length > 1 &&
      select("Which year", choices, year, (/** @type {string} */ chosen) => open(shelf, chosen)),
  );
  const games = h("section.panel", filters, loaded(list, rows));
  const people = link("Rename or merge people", "#people", { symbol: "person" });
  const files = [
    download("Spreadsheet (CSV)", "/api/export.csv"),
    download("For programs (JSON)", "/api/export.json"),
  ];
  return h(
    "div.columns.wide-first",
    games,
    h(
      "div",
      panel(
        "The family",
        h("div.buttons", link("Standings", "#home", { symbol: "crown" }), people, paperLinks()),
      ),
      backupPanel(() => refresh()),
      panel("Take them with you", h("div.buttons", files)),
    ),
  );
}

/**
 * When a game was played, and what sets it apart.
 * @param {Pick<Api.ListedGame, "demo" | "simulated" | "virtual" | "early" | "rule_labels">} game
 * @param {string} started
 * @param {(string | false)[]} more
 */
export function remarks(game, started, ...more) {
  const dice = game.simulated ? "demo" : game.virtual && "dice on the screen";
  const when = started.includes("T") ? dated(started) : dayOf(started);
  const notes = [when, ...more, game.early && "finished early", dice, game.demo && "not in the records"];
  return notes.concat(game.rule_labels).filter(Boolean).join(" · ");
}

/** @param {Api.ListedGame} game */
function gameRow(game) {
  const onTable = live.state.game && live.state.game.id === game.id;
  const unfinished = !game.over && (onTable ? "being played" : "unfinished");
  /** @param {Api.ListedPlayer} player */
  const standing = (player) =>
    h(
      "span.finish",
      { class: { won: player.won } },
      token(player),
      h("bdi", player.name),
      player.computer && " (computer)",
      player.left && " (left)",
      " ",
      h("strong", player.total),
      player.won && [" ", icon("crown"), h("span.unseen", "won")],
    );
  const notes = remarks(game, game.started, game.paper && "on paper", unfinished, game.edited && "edited");
  const putBack = () => send("POST", `/api/games/${game.id}/restore`, {}).then(() => refresh());
  return h(
    "li",
    h("a.grow", { href: cardOf(game) }, h("p", game.players.map(standing)), h("small", notes)),
    game.deleted && [button("Put it back", putBack), eraseButton(game.id, () => refresh())],
    !game.deleted && !game.over && button("Resume", () => resume(game), { primary: true }),
  );
}

/** The unfinished game on the table, in words. */
export function gameInPlay() {
  const { game } = live.state;
  return game && !game.over ? `The game of ${listed(game.players.map(({ name }) => name))}` : null;
}

/** @param {{id: number}} game */
export function resume({ id }) {
  const act = async () => {
    const done = await send("POST", `/api/games/${id}/resume`, {});
    if (done) returnToTable();
    return done;
  };
  const playing = gameInPlay();
  if (!playing || (live.state.game && live.state.game.id === id)) return act();
  const warning = () => h("p", `${playing} leaves the table, on every device. It stays in Past games.`);
  return confirm("Change games?", warning, ["Change", "Keep playing"], act);
}
