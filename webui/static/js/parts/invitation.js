// How another tablet or phone joins the table.

import { h } from "../lib/dom.js";
import { send } from "../live.js";
import { button } from "./controls.js";
import { openSheet } from "./sheet.js";

export function openInvitation() {
  return showInvitation("GET");
}

async function showInvitation(method) {
  const invitation = await send(method, "/api/invitation");
  if (!invitation) return;
  const body = () => [
    invitation.url
      ? directions(invitation)
      : h("p", "This table is open only to the laptop, or the laptop is on no network."),
    invitation.laptop && button("Reset the key…", () => openSheet(resetQuestion)),
  ];
  openSheet(() => ({ title: "Add a device", body: body() }));
}

function directions({ qr, address, code }) {
  return h(
    "div.invitation",
    h("p", "On the same Wi-Fi, point its camera at this code."),
    h("img", { src: qr, alt: "QR code for joining this table" }),
    h("p", "Or open ", h("strong", address), " and type"),
    h("p.code", code),
  );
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
