import { expect, it } from 'vitest';
import { storeSizes } from './store-sizes.ts';

it.each([
  [512, undefined, '64mb', 40, 16],
  [1024, undefined, '320mb', 200, 24],
  [16_384, undefined, '1024mb', 640, 24],
  [512, 100, '160mb', 100, 16],
])(
  'sizes the stores for %i MB and a backlog of %s',
  (memoryMb, chosen, redis, backlogMb, buffersMb) => {
    expect(storeSizes(memoryMb, chosen)).toEqual({
      backlogMb,
      redisArgs: ['--maxmemory', redis],
      postgresArgs: expect.arrayContaining([`shared_buffers=${buffersMb}MB`]),
    });
  },
);
