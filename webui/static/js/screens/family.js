// @ts-check
// The screens of the family's record, by their addresses.

import { historyScreen } from "./history.js";
import { homeScreen } from "./home.js";
import { importScreen } from "./import.js";
import { paperScreen } from "./paper.js";
import { pastGameScreen } from "./past-game.js";
import { personScreen } from "./person.js";
import { reviewScreen } from "./review.js";
import { turnsScreen } from "./turns.js";

export const FAMILY_SCREENS = Object.entries({
  card: pastGameScreen,
  history: historyScreen,
  home: homeScreen,
  import: importScreen,
  paper: paperScreen,
  person: personScreen,
  review: reviewScreen,
  turns: turnsScreen,
});
