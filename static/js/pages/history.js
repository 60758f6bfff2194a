// The server writes times in UTC. Here they become the reader's own.
import { findAll } from "../dom.js";

const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

for (const time of findAll("time[datetime]")) {
  time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
}
