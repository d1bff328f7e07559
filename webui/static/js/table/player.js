// @ts-check
// Life happens: hints, a new name or look, a turn given away, a player who comes late or leaves, and bedtime.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { counted, listed, percent } from "../lib/words.js";
import { live, move, send } from "../live.js";
import { button, HINTS, segmented, textForm, token } from "../parts/controls.js";
import { loaded } from "../parts/frame.js";
import { lookPicker } from "../parts/looks.js";
import { closeAfter, confirm, openSheet, thisGame } from "../parts/sheet.js";
import { personButton } from "../screens/seating.js";
import { moverOf } from "./turn.js";

const REMEMBERED_SHOWN = 6;

/** @param {number} id */
export function openPlayer(id, view = playerSheet) {
  const seated = (/** @type {Api.GameView} */ game) => game.players.filter((player) => player.id === id)[0];
  openSheet(
    ({ game }) => view(game, seated(game)),
    ({ game }) => seated(game) && game.id,
  );
}

/** @param {Api.GameView} game @param {Api.PlayerView} player @returns {{title: unknown, body: unknown}} */
function playerSheet(game, player) {
  const act = (/** @type {"leave" | "return" | "give_turn"} */ type) => move({ type, player: player.id });
  const rename = (/** @type {string} */ name) =>
    closeAfter(move({ type: "rename", player: player.id, name }));
  const warning = () => h("p", `${player.leaving} They can come back.`);
  const askToLeave = () =>
    confirm(`Is ${player.name} leaving?`, warning, ["Leave the game", "Stay"], () => act("leave"), thisGame);
  const playing = !game.over && !player.left;
  const hasCompany = game.players.some((other) => other !== player && !other.left);
  const setHints = (/** @type {string} */ hints) => send("POST", "/api/hints", { player: player.id, hints });
  return {
    title: [token(player), " ", player.name],
    body: [
      playing && player.hints !== "off" && outlook(game, player),
      playing && player.missed > 0 && h("p", `${counted(player.missed, "turn")} still to catch up.`),
      !player.computer &&
        h("div", h("p.caption", "Hints"), segmented("Hints", HINTS, player.hints, setHints)),
      textForm("Name", "Rename", rename, player.name),
      h(
        "div.buttons",
        !player.computer && button("Color and emoji…", () => openLook(player)),
        playing &&
          moverOf(game) !== player &&
          button("Give them the turn", () => closeAfter(act("give_turn"))),
        playing && hasCompany && button("Leave the game…", askToLeave),
        player.left && !game.early && button("Come back", () => closeAfter(act("return")), { primary: true }),
      ),
    ],
  };
}

/** @param {Api.PlayerView} player */
function openLook({ id }) {
  const setup = new Resource("/api/setup");
  openPlayer(id, (game, player) => ({
    title: [token(player), " ", player.name],
    body: loaded(setup, (/** @type {Api.SetupView} */ { looks }) => lookPicker(player, looks)),
  }));
}

/** @param {Api.GameView} game @param {Api.PlayerView} player */
function outlook(game, { projected, chance }) {
  const goal = game.players.length === 1 ? `beating ${game.best}` : "winning";
  const odds = chance === null ? "" : `, with a ${percent(chance)} chance of ${goal}`;
  return projected !== null && h("p", `Heading for about ${Math.round(projected)} points${odds}.`);
}

export function openLatecomer() {
  const setup = new Resource("/api/setup");
  const seat = (/** @type {string} */ name) => closeAfter(move({ type: "join", name }));
  const view = (/** @type {Api.Playing} */ { game }) => {
    /** @type {Api.SetupView["players"]} */
    const known = setup.data ? setup.data.players : [];
    const absent = known.filter(({ id }) => !game.players.some(({ person, left }) => person === id && !left));
    const recall = absent
      .slice(0, REMEMBERED_SHOWN)
      .map((person) => personButton(person, () => seat(person.name)));
    return {
      title: "Seat a latecomer",
      body: [
        h("p", "They take the last seat, and play two turns each round until they have caught up."),
        textForm("Name", "Join", seat),
        h("div.remembered", h("div.buttons", recall)),
      ],
    };
  };
  openSheet(view, thisGame);
}

export function askToFinish() {
  const outcome = () => live.state.game && ifFinished(live.state.game);
  confirm(
    "Finish the game now?",
    outcome,
    ["Finish the game", "Play on"],
    () => move({ type: "finish" }),
    thisGame,
  );
}

/** @param {Api.GameView} game */
function ifFinished({ players }) {
  const leaders = players.filter(({ place }) => place === 1);
  const names = listed(leaders.map(({ name }) => name));
  const turns = players.filter(({ left }) => !left).map(({ boxes }) => Object.keys(boxes).length);
  return [
    players.length > 1 &&
      turns.some(Boolean) &&
      h("p", `${names} would win, with ${counted(leaders[0].total, "point")}.`),
    new Set(turns).size > 1 && h("p.caution", "Not everyone has had as many turns."),
    h("p.quiet", "Averages and bests leave a short game out. To go on another day, just close the page."),
  ];
}
