// A blocking script, so that the page is never painted in the wrong theme or layout first.
try {
  Object.assign(document.documentElement.dataset, JSON.parse(localStorage.settings ?? "{}"));
} catch {
  // Storage is blocked, and the defaults stand.
}
