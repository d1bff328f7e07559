// How another tablet or phone joins the table, films for it, or keeps it on its home screen.

import { h } from "../lib/dom.js";
import { send } from "../live.js";
import { button, link } from "./controls.js";
import { openSheet } from "./sheet.js";

const NO_NETWORK = "This table is open only to the laptop, or the laptop is on no network.";
const NAME_PATIENCE_MS = 2000;

export function openInvitation() {
  return showInvitation("GET");
}

async function showInvitation(method) {
  const invitation = await send(method, "/api/invitation");
  if (!invitation) return;
  openSheet(() => ({
    title: "Add a device",
    body: [
      tabletInvitation(invitation),
      invitation.url && h("p.quiet", "For a TV, open ", h("strong", `${invitation.address}/tv`), " and type that code."),
      invitation.laptop
        ? button("Reset the key…", () => openSheet(resetQuestion))
        : button("Put it on this home screen…", openHomeScreen),
    ],
  }));
}

/** `folded` puts the address and the code under "Nothing opens?". */
export function tabletInvitation(invitation, folded = false) {
  if (!invitation.url) return h("p", NO_NETWORK);
  return directions(invitation, invitation.qr, "", "On the same Wi-Fi, point its camera at this code.", folded);
}

export function phoneInvitation(invitation) {
  if (!invitation.camera) return h("p", invitation.url ? "The table was started with no secure port." : NO_NETWORK);
  const words = "Point the phone’s camera at this code, and follow the link.";
  return directions(invitation, invitation.camera.qr, "/camera", words, true);
}

function directions({ address, others, code, firewall }, qr, path, words, folded) {
  const typed = [h("p", "Or open ", h("strong", address + path), " and type"), h("p.code", code)];
  const remedies = [
    h("p", firewall || "It must be on the same Wi-Fi as the laptop, not on a guest one or on mobile data."),
    others.length > 0 && h("p", `Or try ${others.map((other) => other + path).join(" or ")}`),
  ];
  return h(
    "div.invitation",
    h("p", words),
    h("img", { src: qr, alt: path ? "QR code for filming" : "QR code for joining this table" }),
    !folded && typed,
    h(
      "details",
      { "data-autonomous": true, "data-key": address + code },
      h("summary.button", "Nothing opens?"),
      folded && typed,
      h("div.quiet", remedies),
    ),
  );
}

/** An icon that was made at the table's .local name still works after the router hands out a new address. */
async function openHomeScreen() {
  const invitation = await send("GET", "/api/invitation");
  if (!invitation) return;
  const { named, key } = invitation;
  const move = named && named !== location.origin && (await answers(named));
  const how = "tap Share or the browser’s menu, then Add to Home Screen.";
  const body = () =>
    move
      ? [
          h("p", `First open the table by its name, which outlasts a change of address. There, ${how}`),
          link("Open it by its name", `${named}/?key=${key}`, { primary: true }),
        ]
      : h("p", `To get an icon, ${how}`);
  openSheet(() => ({ title: "On the home screen", body: body() }));
}

function answers(address) {
  return new Promise((resolve) => {
    if (location.protocol === "https:") return resolve(false); // a secure page may load nothing from there
    setTimeout(resolve, NAME_PATIENCE_MS, false);
    h("img", { onload: () => resolve(true), onerror: () => resolve(false), src: `${address}/icon-180.png` });
  });
}

function resetQuestion() {
  return {
    title: "Reset the key?",
    body: [
      h("p", "Every tablet and phone will have to join again with the new code."),
      h(
        "div.buttons",
        button("Reset the key", () => showInvitation("DELETE"), { primary: true }),
        button("Keep it", openInvitation),
      ),
    ],
  };
}
