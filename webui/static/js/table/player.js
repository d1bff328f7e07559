// Life happens: hints, a new name, a turn given away, a player who comes late or leaves, and bedtime.

import { h } from "../lib/dom.js";
import { isSameName } from "../lib/names.js";
import { Resource } from "../lib/resource.js";
import { counted, listed, percent } from "../lib/words.js";
import { live, move, send } from "../live.js";
import { button, HINTS, segmented, textForm } from "../parts/controls.js";
import { closeAfter, confirm, openSheet, thisGame } from "../parts/sheet.js";
import { toast } from "../parts/toast.js";

const REMEMBERED_SHOWN = 6;

export function openPlayer(id) {
  const seated = (game) => game.players.find((player) => player.id === id);
  openSheet(
    ({ game }) => playerSheet(game, seated(game)),
    ({ game }) => seated(game) && game.id,
  );
}

/** Says why not, where one of these players has that name. */
export function isFreeName(name, players) {
  const holder = players.find((player) => isSameName(player.name, name));
  if (holder) toast(`${holder.name} is at the table already. Add an initial to tell two people apart.`);
  return !holder;
}

function playerSheet(game, player) {
  const act = (type, fields) => move(Object.assign({ type, player: player.id }, fields));
  const others = game.players.filter((other) => other !== player);
  const rename = (name) => isFreeName(name, others) && closeAfter(act("rename", { name }));
  const warning = () => h("p", `${player.leaving} Undo brings them back.`);
  const askToLeave = () =>
    confirm(`Is ${player.name} leaving?`, warning, ["Leave the game", "Stay"], () => act("leave"), thisGame);
  const playing = !game.over && !player.left;
  const isMover = game.players[game.turn] === player;
  const hasCompany = others.some(({ left }) => !left);
  const setHints = (hints) => send("POST", "/api/hints", { player: player.id, hints });
  return {
    title: player.name,
    body: [
      playing && player.hints !== "off" && player.projected !== null && h("p", outlook(game, player)),
      playing && player.missed > 0 && h("p", `${counted(player.missed, "turn")} still to catch up.`),
      !player.computer &&
        h("div", h("p.caption", "Hints"), segmented("Hints", HINTS, player.hints, setHints)),
      textForm("Name", "Rename", rename, player.name),
      playing &&
        hasCompany &&
        h(
          "div.buttons",
          !isMover && button("Give them the turn", () => closeAfter(act("give_turn"))),
          button("Leave the game…", askToLeave),
        ),
    ],
  };
}

function outlook(game, { projected, chance }) {
  const goal = game.players.length === 1 ? `beating ${game.best}` : "winning";
  const odds = chance === null ? "" : `, with a ${percent(chance)} chance of ${goal}`;
  return `Heading for about ${Math.round(projected)} points${odds}.`;
}

export function openLatecomer() {
  const setup = new Resource("/api/setup");
  const seat = (name) =>
    isFreeName(name, live.state.game.players) && closeAfter(move({ type: "join", name }));
  const recall = (name) => button(name, () => seat(name), { symbol: "plus" });
  const view = ({ game }) => {
    const known = setup.data ? setup.data.players.map(({ name }) => name) : [];
    const absent = known.filter((name) => !game.players.some((player) => isSameName(player.name, name)));
    return {
      title: "Seat a latecomer",
      body: [
        h("p", "They take the last seat, and play two turns each round until they have caught up."),
        textForm("Name", "Join", (typed) => seat(known.find((name) => isSameName(name, typed)) || typed)),
        h("div.remembered", h("div.buttons", absent.slice(0, REMEMBERED_SHOWN).map(recall))),
      ],
    };
  };
  openSheet(view, thisGame);
}

export function askToFinish() {
  const finish = () => move({ type: "finish" });
  confirm(
    "Finish the game now?",
    () => ifFinished(live.state.game),
    ["Finish the game", "Play on"],
    finish,
    thisGame,
  );
}

function ifFinished({ players }) {
  const leaders = players.filter(({ place }) => place === 1);
  const names = listed(leaders.map(({ name }) => name));
  const turns = players.filter(({ left }) => !left).map(({ boxes }) => Object.keys(boxes).length);
  return [
    players.length > 1 && h("p", `${names} would win, with ${counted(leaders[0].total, "point")}.`),
    new Set(turns).size > 1 && h("p.caution", "Not everyone has had as many turns."),
    h("p.quiet", "Averages and bests leave a short game out. To go on another day, just close the page."),
  ];
}
