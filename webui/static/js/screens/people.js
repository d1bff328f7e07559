// Everyone who has played: a new name in all their games, or one record made of two.

import { h } from "../lib/dom.js";
import { isSameName } from "../lib/names.js";
import { Resource } from "../lib/resource.js";
import { send } from "../live.js";
import { button, textForm } from "../parts/controls.js";
import { frame, loaded, panel } from "../parts/frame.js";
import { closeAfter, confirm, openSheet } from "../parts/sheet.js";
import { toast } from "../parts/toast.js";

export function peopleScreen() {
  const everyone = new Resource("/api/people");

  async function rename(name, to, merge) {
    const done = await send("POST", "/api/people/rename", { name, to, merge });
    if (done) toast(`${name} is now ${to} in every game.`);
    everyone.load();
    return done;
  }

  function askToMerge(name, to) {
    const warning = () => h("p", `All of ${name}’s games will be ${to}’s. That cannot be undone.`);
    const merge = () => rename(name, to, true);
    confirm(`Are ${name} and ${to} one person?`, warning, ["Merge them", "Keep them apart"], merge);
  }

  function openPerson(name, all) {
    const others = all.filter((other) => other !== name);
    const renameTo = (to) => {
      const namesake = others.find((other) => isSameName(other, to));
      return namesake ? askToMerge(name, namesake) : closeAfter(rename(name, to, false));
    };
    openSheet(() => ({
      title: name,
      body: [
        textForm("Name in all games", "Rename", renameTo, name),
        others.length > 0 && [
          h("h3", "The same person as…"),
          names(others, (other) => askToMerge(name, other)),
        ],
      ],
    }));
  }

  function view({ people }) {
    const all = people.map(({ name }) => name).sort((one, other) => one.localeCompare(other));
    const help = h("p", "Rename someone in all their games, or merge two who are the same.");
    return panel(
      "Whose name needs mending?",
      help,
      names(all, (name) => openPerson(name, all)),
    );
  }

  return { view: () => frame("People", loaded(everyone, view), ["Back", "#history"]) };
}

function names(all, choose) {
  const option = (name) => button(name, () => choose(name));
  return h("div", h("div.buttons", all.map(option)));
}
