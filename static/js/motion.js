// How cards travel. A card is in its new slot within a frame of starting, so nothing waits for it.

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";
const GLIDE = { duration: 170, easing: EASE };

/** @param {Element} element @returns {[number, number]} */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The shift that shows a cell's card at a point. @param {Element} cell @param {number[]} point */
export function offset(cell, [x, y]) {
  const [homeX, homeY] = centre(cell);
  return `${x - homeX}px ${y - homeY}px`;
}

/** @param {Element} card @param {number[]} point */
const at = (card, point) => offset(card.parentElement ?? card, point);

/** @param {Element} card @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function fly(card, frames, timing) {
  const flight = card.animate(frames, { fill: "backwards", ...timing });
  if (calm.matches) flight.finish();
  else card.classList.add("flying");
  flight.onfinish = () => card.classList.remove("flying");
  return flight;
}

/** Stop whatever a card is doing, a drag included. @param {HTMLElement} card */
export function land(card) {
  for (const flight of card.getAnimations()) flight.cancel();
  card.classList.remove("flying", "dragged");
  card.style.translate = "";
}

/** @param {Element} card @param {string} way its `offset` at the start */
export function glide(card, way) {
  fly(card, [{ translate: way }, { translate: "0" }], GLIDE);
}

/**
 * Send a card on its way, and only then make its move, which can take a slow device several frames.
 * The browser flies the card meanwhile, and the move's own glide takes over at the same point.
 * @param {HTMLElement} card @param {Element} gap @param {() => void} makeMove
 */
export function setOff(card, gap, makeMove) {
  if (calm.matches || card.classList.contains("dragged")) return makeMove();
  const way = at(card, centre(gap));
  land(card);
  const lead = fly(card, [{ translate: "0" }, { translate: way }], { ...GLIDE, fill: "both" });
  const made = new AbortController();
  function takeOver() {
    if (made.signal.aborted) return;
    made.abort();
    const { startTime } = lead;
    lead.cancel();
    card.classList.remove("flying");
    makeMove();
    if (startTime) for (const flight of card.getAnimations()) flight.startTime = startTime;
  }
  lead.ready.then(takeOver, takeOver);
  // Whatever the player does next must find the move made.
  for (const type of ["pointerdown", "pointerup", "keydown", "visibilitychange"])
    addEventListener(type, takeOver, { capture: true, signal: made.signal });
}

/** Deal a card from the pile, after gathering it there if it was on the table.
 * @param {Element} card @param {number[]} pile @param {number} slot @param {number[]} [from] */
export function dealOut(card, pile, slot, from) {
  const piled = { translate: at(card, pile), rotate: `${((slot * 7) % 17) - 8}deg`, easing: EASE };
  const gathered = from ? 260 : 0;
  const leaves = gathered + 20 + slot * 6;
  const duration = leaves + 260;
  const frames = [
    from ? { translate: at(card, from), easing: "ease-in-out" } : piled,
    { ...piled, offset: gathered / duration },
    { ...piled, offset: leaves / duration },
    { translate: "0", rotate: "0deg" },
  ];
  fly(card, frames, { duration });
}

/** An ace lifts off the table and is gone. @param {Element} ace @param {number} delay */
export function leave(ace, delay) {
  const frames = [
    { scale: 1.12, opacity: 1, offset: 0.4 },
    { scale: 1.2, opacity: 0, transform: "translateY(-70%)" },
  ];
  fly(ace, frames, { delay, duration: 520, easing: "ease-in", fill: "both" }).finished.then(() =>
    ace.remove(),
  );
}

/** @param {Element} card @param {number} delay */
export function hop(card, delay) {
  if (calm.matches) return;
  const top = { transform: "translateY(-14%) scale(1.08) rotate(-3deg)", offset: 0.4 };
  card.animate([top], { delay, duration: 420, easing: "ease-in-out" });
}

/** @param {Element} card */
export function shake(card) {
  if (calm.matches) return;
  card.animate({ transform: [0, -4, 3, -2, 0].map((turn) => `rotate(${turn}deg)`) }, 240);
}
