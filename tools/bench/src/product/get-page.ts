import type { Pool } from 'undici';

const headers = { 'accept-encoding': 'gzip', 'accept-language': 'en-US,en;q=0.9' };

/** Undici's lowest level, which builds no stream for a body, so that the server is the limit. */
export function getPage(pool: Pool, path: string): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    pool.dispatch(
      { method: 'GET', path, headers },
      {
        onConnect: () => {},
        onHeaders(status) {
          if (status !== 200) reject(new Error(`${path} gave ${status}`));
          return true;
        },
        onData: (chunk) => chunks.push(chunk) > 0,
        onComplete: () => resolve(chunks),
        onError: reject,
      },
    );
  });
}
