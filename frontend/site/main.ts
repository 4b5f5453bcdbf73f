import { answerAsTyped, summariseAsTyped } from "../calculator/live";
import { showFieldsAsChosen } from "../shared/conditional";
import { byId } from "../shared/dom";
import { startPage } from "../shared/page";

startPage();
showFieldsAsChosen();
addEventListener("click", (event) => (event.target as Element).matches("[data-print]") && print());
if (document.getElementById("calculator")) answerAsTyped(byId("calculator"));
if (document.getElementById("control-summary")) summariseAsTyped(byId("control"), byId("control-summary"));
