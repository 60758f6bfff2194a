import { followStandings } from "../standings.js";

followStandings();
