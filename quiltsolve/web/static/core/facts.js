/**
 * What never changes, as the server tells it before any view is drawn.
 * @typedef {{id: number | "leather", name: string, shape: string[], colour: string, cost: number, time: number, income: number}} Patch
 * @type {{
 *   patches: Record<number, Patch>,
 *   levels: Record<string, string>,
 *   track: {last: number, income: number[]},
 *   highest: {buttons: number, income: number, time: number},
 *   achievements: Record<string, string>,
 *   readings: {neighbours: string, wrap: boolean, corners: boolean}[],
 * }}
 */
export const facts = {};
