// @ts-check
// Between games: the last result, the same players again, and the season.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { counted } from "../lib/words.js";
import { live } from "../live.js";
import { link, segmented, select } from "../parts/controls.js";
import { frame, loaded, TABLE } from "../parts/frame.js";
import { newGameScreen } from "./new-game.js";
import { dayOf, nextSeating, podium, rematchButton, verdict } from "./outcome.js";
import { cardOf, league, recordBook, whoBeatsWhom } from "./standings.js";

const DICE = Object.entries({ any: "Any dice", real: "Real dice", screen: "On screen" });

// Empty until someone chooses, which leaves it to the table. It outlasts a look at a person's page.
let period = "";
let dice = "any";

/**
 * The finished game that lay on the table when the page opened, for as long as it lies there untouched.
 * @type {number | null | undefined}
 */
let leftOver;

/** @param {Api.State} state */
export function isBetweenGames({ game }) {
  const finished = game && game.winners.length && !game.demo ? game.id : null;
  leftOver = leftOver === undefined || leftOver === finished ? finished : null;
  return !game || leftOver !== null;
}

export function returnToTable() {
  leftOver = null;
  location.hash = TABLE;
}

export function homeScreen() {
  const fetchSeason = () => new Resource(`/api/season?period=${period}&dice=${dice}`);
  let season = fetchSeason();
  let { version } = live.state;
  /** @type {ReturnType<typeof newGameScreen> | null} */
  let firstEvening = null;

  /** @param {string} chosen @param {string} [kind] */
  function show(chosen, kind = dice) {
    const shown = season.data;
    [period, dice] = [chosen, kind];
    season = fetchSeason();
    season.data = shown; // until the new one comes, so that the page does not jump
  }

  return {
    /** @param {Api.State} state */
    view(state) {
      const playing = Boolean(state.game && !state.game.over);
      if (state.version !== version && !playing) season.load();
      version = state.version;
      if (season.data && !season.data.last && !state.game && location.hash !== "#home") {
        firstEvening = firstEvening || newGameScreen();
        return firstEvening.view(state);
      }
      const content = loaded(season, (/** @type {Api.SeasonView} */ data) => view(data, playing, show));
      return frame("Kismet Table", content, playing ? ["Game", TABLE] : null);
    },
  };
}

/**
 * @param {Api.SeasonView} season
 * @param {boolean} playing
 * @param {(period: string, dice?: string) => void} show
 */
function view(season, playing, show) {
  const standings = season.standings.length
    ? league(season.standings)
    : h("p", season.last ? "No games yet." : "Finish a game, or bring in your old score sheets.");
  const kinds = select("Which dice", DICE, dice, (/** @type {string} */ kind) => show(period, kind));
  const count = h("div.row", h("p.quiet.grow", counted(season.games, "game")), (season.both_dice || dice !== "any") && kinds);
  const table = h(
    "section.panel.season",
    { "aria-label": "Standings" },
    periods(season, show),
    count,
    standings,
  );
  return [
    !playing && welcome(season.last),
    h(
      "div.columns.wide-first",
      h("div", table, whoBeatsWhom(season.rivalries)),
      h("div", recordBook("The record book", season.book, season.book_note), drawer()),
    ),
  ];
}

/** @param {Api.Outcome | null} last */
function welcome(last) {
  const newGame = link("New game", "#new", { symbol: "plus", primary: !last });
  if (!last) return h("div.buttons", newGame);
  const seats = nextSeating(last);
  return h(
    "section.welcome",
    h(
      "div",
      h("a", { href: cardOf(last) }, `Last game, ${dayOf(last.started)}`),
      h("h2", verdict(last)),
      h("div.buttons", rematchButton("Same players", last), newGame),
      seats.length > 1 && h("p", `It is ${seats[0].name}’s turn to start.`),
    ),
    podium(last),
  );
}

/**
 * @param {Api.SeasonView} season
 * @param {(period: string) => void} show
 */
function periods({ period: shown, this_year: now, years }, show) {
  const near = [
    ["tonight", "Tonight"],
    [String(now), "This year"],
    ["all", "All time"],
  ];
  const others = years.filter((year) => year !== now).map((year) => [String(year), year]);
  const pick = (/** @type {string} */ year) => show(year || "all");
  return h(
    "div.periods",
    segmented("Which games", near, shown, show),
    others.length > 0 && select("Another year", [["", "Year"], ...others], shown, pick),
  );
}

function drawer() {
  return h(
    "nav.panel",
    { "aria-label": "The family’s games" },
    h("div.buttons", link("Past games", "#history", { symbol: "history" }), paperLinks()),
  );
}

export function paperLinks() {
  return [
    link("Add a paper game", "#paper", { symbol: "pencil" }),
    link("Bring in a spreadsheet", "#import", { symbol: "list" }),
  ];
}
