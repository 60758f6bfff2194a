// How cards travel. A card is already in its new slot when it starts, so nothing waits for it.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";

/** @param {Element} element @returns {[number, number]} */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The shift that shows a card at a point. @param {Element} card @param {number[]} point */
function at(card, [x, y]) {
  const [homeX, homeY] = centre(card.parentElement ?? card);
  return `${x - homeX}px ${y - homeY}px`;
}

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

/** @param {Element} card @param {number[]} from */
export function glide(card, from) {
  fly(card, [{ translate: at(card, from) }, { translate: "0" }], { duration: 170, easing: EASE });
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
