// The browser's storage, and files that the player is given or chooses.

import { listen, send } from "./game.js";

// prefix keeps the game's keys apart from those of other pages on the same site.
const prefix = "terrace:";

// readStorage returns all that the game has stored, or null if the browser keeps nothing for this page.
export function readStorage() {
  try {
    localStorage.setItem(prefix, "");
    localStorage.removeItem(prefix);
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(prefix.length), value]));
  } catch {
    return null;
  }
}

export function save([key, value]) {
  try {
    if (value) {
      localStorage.setItem(prefix + key, value);
    } else {
      localStorage.removeItem(prefix + key);
    }
  } catch {
    send("unsaved", { key });
  }
}

export function watchStorage() {
  listen(window, "storage", ({ key, newValue }) => {
    if (key?.startsWith(prefix)) {
      send("stored", { key: key.slice(prefix.length), text: newValue ?? "" });
    }
  });
}

export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes ?? ""]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function pick(mostBytes) {
  const input = document.createElement("input");
  input.type = "file";
  input.oncancel = () => send("picked");
  input.onchange = () => {
    const [file] = input.files;
    if (!file || file.size > mostBytes) {
      send("picked", { on: Boolean(file) });
      return;
    }
    const reader = new FileReader();
    reader.onload = () => send("picked", { data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => send("picked");
    reader.readAsDataURL(file);
  };
  input.click();
}
