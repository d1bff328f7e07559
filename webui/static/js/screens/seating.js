// @ts-check
// The players of a game that has not started yet. The first seat starts.

import { h } from "../lib/dom.js";
import { live, send } from "../live.js";
import { button, HINTS, iconButton, select, token } from "../parts/controls.js";
import { lookPicker } from "../parts/looks.js";
import { openSheet } from "../parts/sheet.js";
import { toast } from "../parts/toast.js";
import { planAfter, replan } from "./plan.js";

/** @typedef {import("./plan.js").Seat} Seat */

const REMEMBERED_SHOWN = 12;
const HINT_OPTIONS = HINTS.map(([value, words]) => [value, `Hints ${words.toLowerCase()}`]);
const STRENGTHS = [
  ["easy", "Easy"],
  ["good", "Good"],
  ["perfect", "Perfect"],
];

export class Seating {
  /** @param {import("../lib/resource.js").Resource} setup */
  constructor(setup) {
    this.setup = setup;
    this.added = Promise.resolve(true);
  }

  get plan() {
    return planAfter(live.state.game, this.setup.data);
  }

  isEmpty() {
    return this.plan.seats.every(({ computer }) => computer) && !this.plan.typed.trim();
  }

  /** Seats whoever is named in the field. False, with the reason shown, if that name cannot be used. */
  addTyped() {
    const { typed } = this.plan;
    if (!typed.trim()) return this.added;
    replan(this.plan, { typed: "" });
    const seat = async () => {
      const found = await seatFor(typed);
      const holder = found && this.plan.seats.find(({ id }) => id === found.id);
      if (holder) toast(`${holder.name} is at the table already. Add an initial to tell two people apart.`);
      if (found && !holder) this.add(found);
      else if (!this.plan.typed) replan(this.plan, { typed });
      return Boolean(found && !holder);
    };
    const outcome = seat();
    this.added = outcome.then(() => true);
    return outcome;
  }

  addComputer() {
    let name = "Robot";
    for (let number = 2; this.plan.seats.some((seat) => seat.name === name); number++)
      name = `Robot ${number}`;
    this.add({ id: name, name, hints: "off", computer: "good", color: "none", emoji: "🤖" });
  }

  /** @param {Seat} seat */
  add(seat) {
    this.arrange(this.plan.seats.concat(seat));
  }

  /** @param {Seat[]} seats */
  arrange(seats) {
    replan(this.plan, { seats });
  }

  /** @param {Api.SetupView} offered */
  view(offered) {
    const { seats } = this.plan;
    const absent = offered.players.filter(({ id }) => !seats.some((seat) => seat.id === id));
    const hasRoom = seats.length < offered.limits.players;
    return [
      seats.length > 0 &&
        h(
          "ol.seats",
          seats.map((seat, place) => this.seatRow(seats, place)),
        ),
      hasRoom ? this.nameField() : h("p.quiet", "The table is full."),
      hasRoom &&
        h(
          "div.buttons.remembered",
          absent
            .slice(0, REMEMBERED_SHOWN)
            .map((person) => personButton(person, () => this.add(Object.assign({ computer: null }, person)))),
          button("Add a computer", () => this.addComputer(), { symbol: "die" }),
        ),
    ];
  }

  nameField() {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.addTyped();
    };
    const attributes = {
      "aria-label": "Player’s name",
      placeholder: "Type a name",
      autocomplete: "off",
      autocorrect: "off",
      value: this.plan.typed,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        replan(this.plan, { typed: target.value }),
    };
    return h("form.row", { onsubmit }, h("input.field.grow", attributes), h("button.button", "Add"));
  }

  /** @param {number} place */
  openLook(place) {
    // Choosing a look makes a person of a new name, with an id of their own.
    const refresh = async () => {
      const found = await seatFor(this.plan.seats[place].name);
      await this.setup.load();
      const renewed = (/** @type {Seat} */ seat, /** @type {number} */ each) =>
        found && each === place ? Object.assign(found, { hints: seat.hints }) : seat;
      this.arrange(this.plan.seats.map(renewed));
    };
    const view = () => {
      const seat = this.plan.seats[place];
      return { title: seat.name, body: lookPicker(seat, this.setup.data.looks, refresh) };
    };
    openSheet(view, () => this.plan.seats.map(({ name }) => name).join());
  }

  /** @param {Seat[]} seats @param {number} place */
  seatRow(seats, place) {
    const [before, seat, after] = [seats.slice(0, place), seats[place], seats.slice(place + 1)];
    // Starting turns the table round, so that everyone keeps their neighbors.
    const start = () => this.arrange([seat, ...after, ...before]);
    const moveUp = () => this.arrange([...before.slice(0, -1), seat, ...before.slice(-1), ...after]);
    const set = (/** @type {string} */ key) => (/** @type {string} */ value) =>
      this.arrange([...before, Object.assign({}, seat, { [key]: value }), ...after]);
    const look = { "aria-label": `${seat.name}’s color and emoji`, disabled: Boolean(seat.computer) };
    return h(
      "li.seat",
      h("button.mark", Object.assign(look, { onclick: () => this.openLook(place) }), token(seat)),
      h(
        "button.who",
        { "aria-label": `${seat.name} starts`, "aria-pressed": place === 0, onclick: start },
        h("span.grow", h("strong.whole", seat.name), h("small", place === 0 ? "Starts" : "Tap to go first")),
      ),
      seat.computer
        ? select(`Strength of ${seat.name}`, STRENGTHS, seat.computer, set("computer"))
        : select(`Hints for ${seat.name}`, HINT_OPTIONS, seat.hints, set("hints")),
      iconButton("up", `Move ${seat.name} up`, moveUp, { disabled: place === 0 }),
      iconButton("close", `Remove ${seat.name}`, () => this.arrange([...before, ...after])),
    );
  }
}

/**
 * The table alone knows which names are one person's.
 * @param {string} typed @returns {Promise<Seat | null>}
 */
async function seatFor(typed) {
  const found = await send("GET", `/api/people/match?name=${encodeURIComponent(typed)}`);
  if (!found) return null;
  const newcomer = { id: found.key, name: found.name, hints: HINTS[0][0], color: "none", emoji: "🎲" };
  return Object.assign({ computer: null }, found.person || newcomer);
}

/** @param {{name: string, color: string, emoji: string}} person @param {() => unknown} onclick */
export function personButton(person, onclick) {
  return h("button.button", { type: "button", onclick }, token(person), h("span", person.name));
}
