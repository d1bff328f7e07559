// @ts-check
// Everyone who has played: their name and look in all their games, and one record made of two or two of one.

import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { request } from "../lib/server.js";
import { send } from "../live.js";
import { button, textForm, token } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { lookPicker } from "../parts/looks.js";
import { closeAfter, confirm, openSheet } from "../parts/sheet.js";
import { toast } from "../parts/toast.js";

export function peopleScreen() {
  const everyone = new Resource("/api/people");

  /** @returns {Api.ListedPerson[]} */
  const people = () => everyone.data.people.slice().sort(byName);

  /** @param {string} route @param {object} body @param {string} news */
  async function change(route, body, news) {
    const done = await send("POST", `/api/people/${route}`, body);
    if (done) toast(news);
    everyone.load();
    return done;
  }

  /** @param {Api.ListedPerson} person @param {Api.ListedPerson} other */
  function askToMerge(person, other) {
    const { name } = person;
    const to = other.name;
    const together = person.sat_with[other.id];
    const warning = () => [
      together > 0 &&
        h(
          "p",
          h("strong", `${name} and ${to} sat in the same game ${together === 1 ? "once" : `${together} times`}`),
          ", so they are probably two people. In those games only the better card would count.",
        ),
      h("p", `All of ${name}’s games will be ${to}’s. You can separate them again here.`),
    ];
    const merge = () => change("rename", { name, to, merge: true }, `${name} is now ${to} in every game.`);
    const yes = together > 0 ? "Merge anyway" : "Merge them";
    confirm(`Are ${name} and ${to} one person?`, warning, [yes, "Keep them apart"], merge);
  }

  /** The table says whether the name is somebody's already. @param {Api.ListedPerson} person @param {string} typed */
  async function rename(person, typed) {
    try {
      /** @type {Api.NameMatch} */
      const match = await request("GET", `/api/people/match?name=${encodeURIComponent(typed)}`);
      const namesake = people().find(({ id }) => match.person && id === match.person.id && id !== person.id);
      const news = `${person.name} is now ${match.name} in every game.`;
      if (namesake && namesake.games > 0) askToMerge(person, namesake);
      else closeAfter(change("rename", { name: person.name, to: match.name }, news));
    } catch (error) {
      toast(error.message);
    }
  }

  /** @param {Api.ListedPerson} opened */
  function openPerson(opened) {
    openSheet(() => {
      const person = people().find(({ id }) => id === opened.id) || opened;
      const { name, separable } = person;
      const others = people().filter(({ id }) => id !== person.id);
      const separate = () => closeAfter(change("separate", { name }, `${separable} and ${name} are two people again.`));
      return {
        title: name,
        body: [
          textForm("Name in all games", "Rename", (/** @type {string} */ to) => rename(person, to), name),
          separable && [h("h3", `${separable} was merged into ${name}`), button("Separate them", separate)],
          h("h3", "Color and emoji"),
          lookPicker(person, everyone.data.looks, () => everyone.load()),
          others.length > 0 && [h("h3", "The same person as…"), choices(others, (other) => askToMerge(person, other))],
        ],
      };
    });
  }

  function view() {
    const playing = people().filter(({ games }) => games > 0);
    const gone = people().filter(({ games }) => games === 0);
    return panel(
      "Everyone who has played",
      h("p", people().length ? "Tap someone to rename them, change their look, or merge two who are the same." : "Nobody yet."),
      choices(playing, openPerson),
      gone.length > 0 && [h("h3", "Only in deleted games"), choices(gone, openPerson)],
    );
  }

  return { view: () => frame("People", loaded(everyone, view), ["Back", "#history"]) };
}

/** @param {Api.ListedPerson} one @param {Api.ListedPerson} other */
function byName(one, other) {
  return one.name.localeCompare(other.name);
}

/** @param {Api.ListedPerson[]} people @param {(person: Api.ListedPerson) => unknown} choose */
function choices(people, choose) {
  const options = people.map((person) =>
    h("button.button", { type: "button", onclick: () => choose(person) }, token(person), h("span", person.name)),
  );
  return h("div", h("div.buttons", options));
}
