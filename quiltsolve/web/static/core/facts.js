/**
 * What never changes, as the server tells it before any view is drawn.
 * @typedef {{id: number | "leather", name: string, shape: string[], colour: string, cost: number, time: number, income: number}} Patch
 * @type {{
 *   editions: Record<string, Record<number, Patch>>,
 *   patches: Record<number, Patch>,
 *   levels: Record<string, string>,
 *   automa: {levels: Record<number, {name: string, bonus_space: number}>, decks: string[],
 *     cards: Record<number, {budget: number, filters: string, income: number}>},
 *   track: {last: number, income: number[]},
 *   highest: {buttons: number, income: number, time: number},
 *   achievements: Record<string, string>,
 *   readings: {neighbours: string, wrap: boolean, corners: boolean}[],
 * }}
 */
export const facts = {};

/** Make `facts.patches` those of the game that is being drawn, since their price tags depend on its edition. */
export function drawInEdition(edition) {
  facts.patches = facts.editions[edition] ?? facts.editions.current;
}
