import { startPage } from "../shared/page";

startPage();
