// What every part of the editor shares: the page's elements and the server.

/** @type {(id: string) => any} Each id names one kind of element, which the checker cannot see. */
export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function tell(message, isTrouble = false) {
  byId("message").textContent = message;
  byId("message").classList.toggle("is-error", isTrouble);
}

export function complain(error) {
  tell(error.message, true);
  byId("message").scrollIntoView({ block: "nearest" });
}

/** Rejects with an error whose message is fit to show. */
export async function request(method, path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  let response;
  try {
    response = await fetch(`/phrases/${path}`, {
      method,
      signal,
      headers: isJson ? { "content-type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : body,
    });
  } catch {
    throw new Error("Companion is not running. Start it again: what you typed is still here.");
  }
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const ask = async (...details) => (await request(...details)).json();

export function confirmed(question, action) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  byId("agree").textContent = action;
  dialog.returnValue = "no";
  // The dialog may open under the pointer, between the two halves of a double click.
  dialog.onclick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
