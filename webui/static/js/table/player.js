// Life happens: hints, a new name, a turn given away, a player who leaves.

import { h } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { move, send } from "../live.js";
import { button, HINTS, segmented, textForm } from "../parts/controls.js";
import { closeAfter, closeSheet, openSheet, thisGame } from "../parts/sheet.js";

export function openPlayer(id) {
  openSheet(
    ({ game }) =>
      playerSheet(
        game,
        game.players.find((player) => player.id === id),
      ),
    thisGame,
  );
}

function playerSheet(game, player) {
  const act = (type, fields) => closeAfter(move(Object.assign({ type, player: player.id }, fields)));
  const playing = !game.over && !player.left;
  const isMover = game.players[game.turn] === player;
  const hasCompany = game.players.some((other) => other !== player && !other.left);
  const setHints = (hints) => send("POST", "/api/hints", { player: player.id, hints });
  return {
    title: player.name,
    body: [
      playing && player.hints !== "off" && player.projected !== null && h("p", outlook(game, player)),
      h("div", h("p.caption", "Hints"), segmented("Hints", HINTS, player.hints, setHints)),
      textForm("Name", "Rename", (name) => act("rename", { name }), player.name),
      playing &&
        hasCompany &&
        h(
          "div.buttons",
          !isMover && button("Give them the turn", () => act("give_turn")),
          button("Leave the game…", () => askToLeave(player, () => act("leave"))),
        ),
    ],
  };
}

function outlook(game, { projected, chance }) {
  const goal = game.players.length === 1 ? `beating ${game.best}` : "winning";
  const odds = chance === null ? "" : `, with a ${percent(chance)} chance of ${goal}`;
  return `Heading for about ${Math.round(projected)} points${odds}.`;
}

function askToLeave({ name }, leave) {
  const view = () => ({
    title: `Is ${name} leaving?`,
    body: [
      h("p", "Their card stays as it is, and the others play on. Undo brings them back."),
      h("div.buttons", button("Leave the game", leave, { primary: true }), button("Stay", closeSheet)),
    ],
  });
  openSheet(view, thisGame);
}
