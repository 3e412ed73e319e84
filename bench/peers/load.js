/**
 * Imports from this folder's packages, and not from the workspace's.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export const load = (name) => import(name);
