// Choosing a setting: a preset, a saved one, a typed one or a custom one.
import { byId, setText } from "../../shared/dom";
import { addressOf, showInAddress } from "../address";
import { button, closeSheets, make, onClick, onSubmit, openSheet } from "../elements";
import { settingText } from "../face";
import { startOver } from "../reset";
import type { Control } from "../rules/control";
import type { IncrementTime } from "../rules/engine";
import type { Setting } from "../rules/game";
import { shortForm } from "../rules/notation";
import type { Table } from "../table";
import { edit, editedControl, startEditor } from "./editor";
import { PRESETS, presetNamed } from "./presets";
import { read } from "./reading";
import { listSaved, save } from "./saved";

const box = (id: string) => byId<HTMLInputElement>(id);

function showProblem(id: string, problem?: unknown): void {
  byId(id).hidden = !problem;
  setText(byId(id), problem instanceof Error ? problem.message : "");
}

export function showWarnings(warnings: string[]): void {
  byId("warnings").hidden = warnings.length === 0;
  setText(byId("warnings"), warnings.join(" "));
}

export function showUnreadable(text: string, problem: unknown): void {
  byId("open-setup").click();
  box("typed").value = text;
  showProblem("typed-problem", problem);
}

function settingOf(control: Control, name = ""): Setting {
  const increment = box("increment-time").value as IncrementTime;
  return { control, name, text: shortForm(control), increment, oneFigure: box("delay-shown").value === "figure" };
}

function customSetting(): Setting | undefined {
  try {
    const setting = settingOf(editedControl(), box("custom-name").value.trim());
    showProblem("custom-problem");
    setText(byId("custom-summary"), settingText(setting));
    box("link").value = addressOf(setting);
    return setting;
  } catch (problem) {
    showProblem("custom-problem", problem);
    setText(byId("custom-summary"), "");
    box("link").value = "";
    return undefined;
  }
}

async function copyLink(): Promise<void> {
  if (!customSetting()) return;
  box("link").select();
  // A plain-http address has no clipboard object.
  const copied = await navigator.clipboard?.writeText(box("link").value).then(
    () => true,
    () => false,
  );
  setText(byId("custom-summary"), copied || document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
}

export function offerSettings(table: Table, hasServer: boolean): void {
  const use = (setting: Setting, warnings: string[] = []) => startOver(table, setting, () => showWarnings(warnings));
  const useTyped = async (text: string) => {
    try {
      const [{ control, warnings }, preset] = [await read(text, hasServer), presetNamed(text)];
      // The answer may come after the sheet was closed and a game begun.
      if (byId("setup").hasAttribute("open"))
        use(settingOf(control, preset?.[0] === "Armageddon" ? preset[0] : ""), warnings);
    } catch (problem) {
      showProblem("typed-problem", problem);
    }
  };

  for (const [group, presets] of Object.entries(PRESETS)) {
    const choices = make("div", ...presets.map(([name]) => button(name, () => useTyped(name))));
    choices.className = "buttons";
    byId("presets").append(make("fieldset", make("legend", group), choices));
  }
  startEditor(customSetting);
  onClick("open-setup", () => {
    const { control, increment, oneFigure } = table.game.setting;
    box("increment-time").value = increment;
    box("delay-shown").value = oneFigure ? "figure" : "countdown";
    box("custom-name").value = "";
    edit(control);
    customSetting();
    listSaved(use);
    showProblem("typed-problem");
    openSheet("setup");
  });
  onSubmit(byId("typing"), () => useTyped(box("typed").value));
  onSubmit(byId("custom"), () => {
    const setting = customSetting();
    if (!setting) return;
    if (!setting.name) return use(setting);
    save(setting, () => {
      listSaved(use);
      use(setting);
    });
  });
  onClick("copy-link", copyLink);
  byId("modes").addEventListener("change", customSetting);
  onClick("use-modes", () => {
    const { setting } = table.game;
    const next = settingOf(setting.control, setting.name);
    if (next.increment !== setting.increment) return use(next);
    // How the delay is shown changes no time, so the game goes on.
    table.change((game) => ({ ...game, setting: next }));
    showInAddress(next);
    closeSheets();
  });
}
