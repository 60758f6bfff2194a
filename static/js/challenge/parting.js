// Where two games on one deal went their own ways. No DOM.
/** @import {Frame} from "../types.js" */

/**
 * The step of each game at the position that they shared before their longest stretch apart, so
 * that a few moves in another order are no parting. Null if they were never apart.
 * @param {Frame[]} one @param {Frame[]} other @returns {number[] | null}
 */
export function parting(one, other) {
  const paths = [pathOf(one), pathOf(other)];
  const shared = [...paths[0].keys()].filter((position) => paths[1].has(position));
  const stretches = shared.map((position, n) => {
    const lengths = paths.map(
      (path) => (path.get(shared[n + 1])?.order ?? path.size) - (path.get(position)?.order ?? 0),
    );
    return Math.max(...lengths);
  });
  const longest = Math.max(...stretches);
  const position = shared[stretches.indexOf(longest)];
  return longest > 1 ? paths.map((path) => path.get(position)?.step ?? 0) : null;
}

/** The positions of a game, in the order in which it left them for good. @param {Frame[]} frames */
function pathOf(frames) {
  const last = new Map(frames.map((each, step) => [`${each.reshuffles_left} ${each.board}`, step]));
  const inOrder = [...last].sort(([, one], [, other]) => one - other);
  return new Map(inOrder.map(([position, step], order) => [position, { step, order }]));
}
