export const ROLES = {
  api: 'serve the site and its API',
  worker: 'run renewals',
  scheduler: 'flush pending games and fire delayed tasks',
  simulator: 'stand in for the game API',
};

/** Each role is a bundle beside the command's own. */
export function bundleUrl(role: string): URL {
  return new URL(`${role}.mjs`, import.meta.url);
}
