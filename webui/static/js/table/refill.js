// Moving a past turn to another box: where it could go, and what would follow.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { live, move } from "../live.js";
import { dice, keepingDiceTogether } from "../parts/die.js";
import { loaded } from "../parts/frame.js";
import { closeAfter, confirm, openSheet } from "../parts/sheet.js";
import { numbers } from "./boxes.js";

export function openRefill(player, box) {
  const turn = new Resource(`/api/games/${live.state.game.id}/turns/${player.id}/${box.id}`);
  // Others may play on meanwhile: only a change to this player's card makes the figures wrong.
  const thisCard = ({ game }) =>
    JSON.stringify([game.id, game.players.map(({ id, boxes }) => id === player.id && boxes)]);
  // A turn with no dice has nothing to say what it scores in the other box, so the player does.
  const askPoints = ({ label, choices, points, move: refill }) => {
    const pick = (chosen) => closeAfter(move(Object.assign({}, refill, { points: chosen })));
    const swaps = refill.type === "swap" && `${label} goes to ${box.label} in exchange.`;
    const body = () => [h("p", swaps || `${box.label} opens again.`), numbers(choices, pick, points)];
    openSheet(() => ({ title: `How many points in ${label}?`, body: body() }), thisCard);
  };
  const ask = ({ label, points, follows, move: refill }) => {
    const consequences = () =>
      h(
        "ul.losses",
        follows.map((sentence) => h("li", keepingDiceTogether(sentence))),
      );
    const title = `Score ${points} in ${label} instead?`;
    confirm(title, consequences, ["Move the turn", "Leave it"], () => move(refill), thisCard);
  };
  const option = (place) =>
    place.choices.length
      ? h("button.button.place", { onclick: () => askPoints(place) }, h("span.grow", place.label))
      : h(
          "button.button.place",
          { "aria-label": `${place.points} in ${place.label}`, onclick: () => ask(place) },
          h("span.grow", place.label),
          h("span.preview", { class: { nothing: place.points === 0 } }, place.points),
        );
  const options = (heading, places) =>
    places.length > 0 && [h("h3", heading), h("div.places", places.map(option))];
  const body = ({ rolls, places }) => {
    const [open, filled] = [false, true].map((swapping) => places.filter(({ swaps }) => swaps === swapping));
    const shown = rolls.length > 0 && h("div.example", dice(rolls[rolls.length - 1].faces));
    return [shown, options("Move to an open box", open), options("Swap with another turn", filled)];
  };
  openSheet(() => ({ title: `${player.name}’s ${box.label}`, body: loaded(turn, body) }), thisCard);
}
