// The settings that are saved under a name.
import { byId, setText, toast } from "../../shared/dom";
import { addressOf } from "../address";
import { button, closeSheet, fill, make, openSheet } from "../elements";
import { loadSaved, storeSaved } from "../memory";
import type { Setting } from "../rules/game";
import { shortForm } from "../rules/notation";

/** The list is read afresh for each change, since another tab may have added to it. */
function keep(name: string, setting?: Setting): void {
  const others = loadSaved().filter((saved) => saved.name !== name);
  if (!storeSaved(setting ? [...others, setting] : others)) {
    toast("This browser will not store settings. Keep the link instead.");
  }
}

export function listSaved(use: (setting: Setting) => void): void {
  const rows = loadSaved().map((saved) => {
    const remove = button("Delete", () => {
      keep(saved.name);
      listSaved(use);
    });
    remove.setAttribute("aria-label", `Delete ${saved.name}`);
    const choose = button(saved.name, () => use(saved));
    return make("li", choose, remove);
  });
  fill(byId("saved-list"), rows);
  byId("saved").hidden = rows.length === 0;
}

/** Asks first if the name already stands for something else. */
export function save(setting: Setting, then: () => void): void {
  const go = () => {
    closeSheet(byId("replace"));
    keep(setting.name, setting);
    then();
  };
  const taken = loadSaved().find(({ name }) => name === setting.name);
  if (taken && addressOf(taken) !== addressOf(setting)) {
    setText(byId("replaced"), `“${taken.name}” is already saved, as ${shortForm(taken.control)}.`);
    byId("confirm-replace").onclick = go;
    openSheet("replace");
  } else {
    go();
  }
}
