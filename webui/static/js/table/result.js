// The end of a game: who won, and what next.

import { h } from "../lib/dom.js";
import { counted, listed } from "../lib/words.js";
import { sendVersioned } from "../live.js";
import { button, link } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const SHORT_VERDICT = 32; // characters that fit one line at full size

/** `slip` is the coach's word on the very last box. Taking that back may change who wins. */
export function result(game, slip) {
  if (slip) return h("section.result", h("h1", { tabindex: -1 }, "The last box"), h("div.talk", slip));
  const words = verdict(game);
  return h(
    "section.result",
    { "aria-label": "Result" },
    icon("crown"),
    h("h1", { tabindex: -1, class: { long: words.length > SHORT_VERDICT } }, words),
    h("p", detail(game)),
    h(
      "div.buttons",
      button("Rematch", () => rematch(game), { primary: true, symbol: "die" }),
      link("Review", `#review/${game.id}`, { symbol: "chart" }),
      link("New game", "#new", { symbol: "plus" }),
    ),
  );
}

function winnersOf({ players, winners }) {
  return players.filter(({ id }) => winners.includes(id));
}

export function verdict(game) {
  const names = listed(winnersOf(game).map(({ name }) => name));
  if (!names) return "The game is over";
  if (game.players.length === 1) return `${names} scores ${game.players[0].total}!`;
  return game.winners.length > 1 ? `${names} share the win!` : `${names} wins!`;
}

export function detail(game) {
  const [winner] = winnersOf(game);
  if (!winner) return null;
  const ahead = game.players
    .filter(({ left, total }) => left && total >= winner.total)
    .map(({ name }) => name);
  const gone = ahead.length ? ` ${listed(ahead)} left the game, and so could not win.` : "";
  const early = game.early ? " Finished early, so averages and bests leave it out." : "";
  if (game.players.length > 1 || early) return `With ${counted(winner.total, "point")}.${early}${gone}`;
  if (game.best === null) return "That is the score to beat next time.";
  return winner.total > game.best
    ? `A new best! The old one was ${game.best}.`
    : `The best so far is ${game.best}.`;
}

function rematch({ players, rules, virtual }) {
  const staying = players.filter(({ left }) => !left);
  const seats = staying.some(({ computer }) => !computer) ? staying : players;
  const computers = seats.map(({ computer }) => computer);
  return sendVersioned("/api/games", { players: seats.map(({ name }) => name), computers, rules, virtual });
}
