import { expect, it } from 'vitest';
import { openEnvelope } from './envelope.ts';

const open = (status, body, retryAfter?) =>
  openEnvelope({
    status,
    retryAfter,
    body: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
  });

it.each([
  [429, { message: 'Too Many Requests' }, 'throttled'],
  [403, { message: 'Too Many Requests' }, 'throttled'],
  [200, { code: 429, message: '' }, 'throttled'],
  [403, { message: 'Forbidden' }, 'forbidden'],
  [200, { code: 403, message: 'User Mismatch' }, 'stale_token'],
  [200, { code: 401, message: 'Unauthorized' }, 'stale_token'],
  [401, '', 'stale_token'],
  [404, { code: 404, message: 'Not Found' }, 'down'],
  [200, { code: 500 }, 'down'],
  [502, '<html>', 'down'],
  [200, '{"code": 200, "userGa', 'down'],
  [200, 'null', 'down'],
])('reads HTTP %i %j as %s', (status, body, fault) => {
  expect(() => open(status, body)).toThrow(expect.objectContaining({ fault }));
});

it('reads a 404 inside HTTP 200 as not found', () => {
  expect(open(200, { code: 404, message: 'User Not Found' })).toBeNull();
});

it.each([
  ['3', 3000],
  ['999999', 300_000],
  ['0', undefined],
  ['soon', undefined],
])('reads Retry-After %s', (header, retryAfterMs) => {
  expect(() => open(429, '', header)).toThrow(expect.objectContaining({ retryAfterMs }));
});
