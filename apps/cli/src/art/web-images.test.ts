import { crc32, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { withShrinker } from './web-images.ts';

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A black square of one bit a pixel, with only so many of its rows. */
function png(side, rows = side) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.alloc(rows * (1 + side / 8)))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

test('a huge image is refused by its header, and the next one is still made', () =>
  withShrinker(async (shrink) => {
    expect(() => shrink(png(30_000, 1), 'item')).toThrow('30000 × 30000 pixels, over 5000 a side');
    expect(() => shrink(Buffer.from('PK'), 'item')).toThrow('not a whole image');
    expect(shrink(png(200), 'item').toString('latin1', 8, 12)).toBe('WEBP');
  }));
