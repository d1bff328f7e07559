// @ts-check
// One picture of a game's ending. The device draws it, since it has the letters for its family's names.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { button, token } from "../parts/controls.js";
import { openSheet } from "../parts/sheet.js";
import { isHomeScreenApp } from "./downloads.js";
import { dayOf, detail, ordinal, placed, SHORT_VERDICT, verdict } from "./outcome.js";

const WIDTH = 1080;
const EDGE = 70;
const ROW = 116;
const SEASON_PEOPLE = 4;
const [FELT, CHALK, PAPER, INK, GOLD] = ["#14503f", "#fff8e7", "#fffaee", "#2b2319", "#ffc845"];

/**
 * @param {import("./outcome.js").Ended} game
 * @param {Api.EndingView} ending
 */
export async function openKeepsake(game, ending) {
  await Promise.all(
    [600, 800].map((weight) => document.fonts.load(`${weight} 40px Nunito`).catch(() => null)),
  );
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.height = draw(pen, game, ending); // the first drawing only measures
  draw(pen, game, ending);
  const src = canvas.toDataURL("image/png");
  const name = `kismet-${ending.outcome.started.slice(0, 10)}.png`;
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = [new File([blob], name, { type: "image/png" })];
  // Browsers share only from a secure page, which a tablet on the home network is not.
  const canShare = "canShare" in navigator && navigator.canShare({ files });
  const body = () => [
    h("img.keepsake", { src, alt: `${verdict(game)} ${detail(game, ending)}` }),
    h("p.quiet", "Touch and hold the picture to save or send it."),
    h(
      "div.buttons",
      canShare && button("Send", () => navigator.share({ files }).catch(() => null), { primary: true }),
      !isHomeScreenApp() &&
        h("a.button", { href: src, download: name, class: { primary: !canShare } }, "Save"),
    ),
  ];
  openSheet(() => ({ title: "A picture to keep", body: body() }));
}

/**
 * Returns the height that it takes.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./outcome.js").Ended} game
 * @param {Api.EndingView} ending
 */
function draw(pen, game, ending) {
  const { outcome, records, highlights, year, standings } = ending;
  let y = 110;
  /** @type {(size: number, weight: number, color: string, align?: CanvasTextAlign) => void} */
  const type = (size, weight, color, align = "center") => {
    const font = `${weight} ${size}px Nunito, sans-serif`;
    Object.assign(pen, { font, fillStyle: color, textAlign: align, textBaseline: "middle" });
  };
  /** @type {(text: string, x: number, width: number, leading: number) => void} */
  const paragraph = (text, x, width, leading) => {
    for (const line of wrapped(pen, text, width)) {
      pen.fillText(line, x, y, width);
      y += leading;
    }
  };
  /** @type {(from: number, to: number, thickness: number, color: string) => void} */
  const capsule = (from, to, thickness, color) => {
    Object.assign(pen, { strokeStyle: color, lineWidth: thickness, lineCap: "round" });
    pen.stroke(new Path2D(`M${from} ${y}H${to + 0.1}`));
  };
  const [middle, inner] = [WIDTH / 2, WIDTH - 2 * EDGE];
  const glow = pen.createRadialGradient(middle, 250, 0, middle, 250, 900);
  glow.addColorStop(0, "#25785e");
  glow.addColorStop(1, FELT);
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, pen.canvas.height);

  type(38, 800, GOLD);
  paragraph(`🎲 Kismet · ${dayOf(outcome.started)}`, middle, inner, 100);
  const size = verdict(game).length > SHORT_VERDICT ? 64 : 92;
  type(size, 800, CHALK);
  paragraph(verdict(game), middle, inner, size + 10);
  type(42, 600, CHALK);
  paragraph(detail(game, ending), middle, inner, 54);
  y += 66;
  for (const player of placed(game)) {
    capsule(EDGE + 50, WIDTH - EDGE - 50, 100, game.winners.includes(player.id) ? GOLD : PAPER);
    capsule(EDGE + 50, EDGE + 50, 84, colorOf(player));
    type(50, 600, INK);
    pen.fillText(player.emoji, EDGE + 50, y + 4);
    type(34, 600, INK);
    if (game.players.length > 1) pen.fillText(ordinal(player.place), WIDTH - EDGE - 210, y + 4);
    type(52, 800, INK, "left");
    pen.fillText(player.name, EDGE + 120, y + 3, inner - 390);
    type(60, 800, INK, "right");
    pen.fillText(String(player.total), WIDTH - EDGE - 40, y + 3);
    y += ROW;
  }
  y += 14;
  for (const highlight of records.concat(highlights)) {
    const isRecord = records.includes(highlight);
    type(40, isRecord ? 800 : 600, isRecord ? GOLD : CHALK, "left");
    pen.fillText(highlight.symbol, EDGE + 26, y);
    paragraph(highlight.text, EDGE + 100, inner - 110, 50);
    y += 22;
  }
  const leaders = standings.filter(({ wins }) => wins).slice(0, SEASON_PEOPLE);
  if (!leaders.length) return y + 20;
  capsule(EDGE, WIDTH - EDGE, 2, "#5f8c7c");
  y += 66;
  type(38, 800, GOLD);
  paragraph(`The ${year} season`, middle, inner, 60);
  for (const { emoji, name, wins } of leaders) {
    type(40, 600, CHALK, "left");
    pen.fillText(emoji, EDGE + 26, y);
    pen.fillText(name, EDGE + 100, y, inner - 330);
    type(40, 800, CHALK, "right");
    paragraph(counted(wins, "win"), WIDTH - EDGE - 40, inner, 58);
  }
  return y + 40;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 */
function wrapped(pen, text, width) {
  /** @type {string[]} */
  const lines = [];
  /** @param {string} line */
  const fits = (line) => pen.measureText(line).width <= width;
  for (const word of text.match(/[^ ]+ */g) || []) {
    // Chinese and Japanese have no spaces to break at.
    for (const piece of fits(word) ? [word] : Array.from(word)) {
      if (lines.length && fits(lines[lines.length - 1] + piece.trim())) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines.map((line) => line.trim());
}

/** @param {Api.Someone} person */
function colorOf(person) {
  const sample = document.body.appendChild(token(person));
  const color = getComputedStyle(sample).backgroundColor;
  sample.remove();
  return color;
}
