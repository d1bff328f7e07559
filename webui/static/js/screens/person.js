// @ts-check
// One person's page: their best game, their scores over time, their years and their rivals.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { counted, listed } from "../lib/words.js";
import { link, tint, token } from "../parts/controls.js";
import { figures, frame, loaded, panel } from "../parts/frame.js";
import { dots } from "./chart.js";
import { dayOf } from "./outcome.js";
import { givenAway } from "./progress.js";
import { cardOf, figuresOf, recordBook, streak, tally, whoBeatsWhom } from "./standings.js";

const AGAIN_MS = 50;
const KEY = "A ringed dot is a win, and the line is the running average.";

/** @param {string} [who] the name as it stands in the address */
export function personScreen(who) {
  const name = new URLSearchParams(`name=${who || ""}`).get("name") || "";
  const query = `?name=${encodeURIComponent(name)}`;
  const person = new Resource(`/api/person${query}`);
  /** @type {Resource | null} */
  let progress = null;

  /** @param {Api.CareerView} data */
  function content(data) {
    // Asked for second, so that replaying games never keeps the page from opening.
    progress = progress || new Resource(`/api/progress${query}`, ({ pending }) => pending > 0, AGAIN_MS);
    return view(data, progress.data);
  }

  return {
    view: () =>
      frame(person.data ? person.data.standing.name : name, loaded(person, content), ["Standings", "#home"]),
    close: () => progress && progress.close(),
  };
}

/**
 * @param {Api.CareerView} person
 * @param {Api.ProgressView | null} progress
 */
function view({ standing, best, scores, years, book, rivalries }, progress) {
  const [games, ...rest] = figuresOf(standing);
  return [
    h(
      `section.panel.portrait.${tint(standing)}`,
      token(standing),
      h("div.grow", bestGame(standing, best)),
      h(
        "div",
        tally([
          games,
          ["wins", standing.wins.toLocaleString()],
          ...rest.filter(([label]) => label !== "best"),
        ]),
        streak(standing),
      ),
    ),
    scores.length > 1 && overTime(standing, scores),
    h(
      "div.columns",
      h("div", progress && givenAway(progress), whoBeatsWhom(rivalries)),
      h("div", recordBook("Family records", book), years.length > 1 && yearByYear(years)),
    ),
  ];
}

/**
 * @param {Api.Standing} standing
 * @param {Api.Outcome | null} best
 */
function bestGame({ name, best: total }, best) {
  if (!best) return h("p", "Fill a whole card, and your best game will show here.");
  const others = best.players.filter((player) => player.name !== name).map((player) => player.name);
  return [
    h("h2", "Best game ", h("strong", total)),
    h("p", dayOf(best.started), others.length > 0 && `, with ${listed(others)}`),
    link("See that game", cardOf(best)),
  ];
}

/**
 * @param {Api.Standing} standing
 * @param {Api.ScoreOnDay[]} scores
 */
function overTime(standing, scores) {
  const ends = [scores[0], scores[scores.length - 1]].map(({ started }) => dayOf(started));
  return panel(
    "Scores over time",
    h(`div.${tint(standing)}`, dots(scores, ends)),
    h("p.quiet", `The last ${counted(scores.length, "full card")}. ${KEY}`),
  );
}

/** @param {Api.YearStanding[]} years */
function yearByYear(years) {
  /** @param {Api.YearStanding} each */
  const row = ({ year, standing }) => {
    const [games, , average, best] = figuresOf(standing).map(([, figure]) => figure);
    return [year, games, standing.wins, average, best];
  };
  return panel("Year by year", figures(["Year", "Games", "Wins", "Average", "Best"], years.map(row)));
}
