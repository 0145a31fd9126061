// The QR code that turns phones into player aids.

import { attempt, openDialog } from "../actions.js";
import { h } from "../dom.js";
import { update } from "../store.js";
import { button, dialog } from "./parts.js";

let invitations = [];
let shown = 0;

export async function openPhones() {
  invitations = (await attempt("invitations")).result ?? [];
  if (invitations.length) openDialog(phones);
}

function phones() {
  const { url, code } = invitations[shown % invitations.length];
  const onclick = () => {
    shown++;
    update();
  };
  return dialog(
    "phones",
    "Scan to join",
    h("img.code", { src: code, alt: "A QR code of the address below" }),
    h("p", {}, h("code", {}, url)),
    h("p.muted", {}, "Phones must be on the same Wi-Fi. Anyone with this code can make moves."),
    invitations.length > 1 && button("", { onclick }, "No luck? Try the laptop's other address"),
  );
}
