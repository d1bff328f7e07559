// The players of a game that has not started yet. The first seat starts.

import { h } from "../lib/dom.js";
import { isSameName } from "../lib/names.js";
import { redraw } from "../lib/redraw.js";
import { button, HINTS, iconButton, select, token } from "../parts/controls.js";
import { toast } from "../parts/toast.js";
import { isFreeName } from "../table/player.js";

const REMEMBERED_SHOWN = 12;
const HINT_OPTIONS = HINTS.map(([value, words]) => [value, `Hints ${words.toLowerCase()}`]);
const STRENGTHS = [
  ["easy", "Easy"],
  ["good", "Good"],
  ["perfect", "Perfect"],
];

export class Seating {
  constructor(players) {
    this.seats = players.map(({ name, hints, computer }) => ({ name, hints, computer }));
    this.typed = "";
  }

  isEmpty() {
    return this.seats.every(({ computer }) => computer) && !this.typed.trim();
  }

  /** Seats whoever is named in the field. False, with the reason shown, if that name cannot be used. */
  addTyped({ players, limits }) {
    const name = this.typed.trim();
    if (Array.from(name).length > limits.name) {
      toast(`A name can have up to ${limits.name} characters.`);
      return false;
    }
    if (!isFreeName(name, this.seats)) return false;
    this.typed = "";
    const known = players.find((player) => isSameName(player.name, name));
    if (name) this.arrange(this.seats.concat(known || { name, hints: HINTS[0][0] }));
    return true;
  }

  addComputer() {
    let name = "Robot";
    for (let number = 2; this.has(name); number++) name = `Robot ${number}`;
    this.arrange(this.seats.concat({ name, hints: "off", computer: "good" }));
  }

  has(name) {
    return this.seats.some((seat) => isSameName(seat.name, name));
  }

  arrange(seats) {
    this.seats = seats;
    redraw();
  }

  view(offered) {
    const absent = offered.players.filter(({ name }) => !this.has(name));
    const recall = (player) =>
      button(player.name, () => this.arrange(this.seats.concat(player)), { symbol: "plus" });
    const hasRoom = this.seats.length < offered.limits.players;
    return [
      this.seats.length > 0 &&
        h(
          "ol.seats",
          this.seats.map((seat, place) => this.seatRow(seat, place)),
        ),
      hasRoom ? this.nameField(offered) : h("p.quiet", "The table is full."),
      hasRoom &&
        h(
          "div.buttons.remembered",
          absent.slice(0, REMEMBERED_SHOWN).map(recall),
          button("Add a computer", () => this.addComputer(), { symbol: "die" }),
        ),
    ];
  }

  nameField(offered) {
    const onsubmit = (event) => {
      event.preventDefault();
      this.addTyped(offered);
    };
    const oninput = ({ target }) => {
      this.typed = target.value;
      redraw();
    };
    const attributes = {
      "aria-label": "Player’s name",
      placeholder: "Type a name",
      autocomplete: "off",
      autocorrect: "off",
      value: this.typed,
      oninput,
    };
    return h("form.row", { onsubmit }, h("input.field.grow", attributes), h("button.button", "Add"));
  }

  seatRow(seat, place) {
    const before = this.seats.slice(0, place);
    const after = this.seats.slice(place + 1);
    // Starting turns the table round, so that everyone keeps their neighbors.
    const start = () => this.arrange([seat, ...after, ...before]);
    const moveUp = () => this.arrange([...before.slice(0, -1), seat, ...before.slice(-1), ...after]);
    const set = (key) => (value) =>
      this.arrange([...before, Object.assign({}, seat, { [key]: value }), ...after]);
    return h(
      "li.seat",
      h(
        "button.who",
        { "aria-label": `${seat.name} starts`, "aria-pressed": place === 0, onclick: start },
        token(seat.name, place),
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
