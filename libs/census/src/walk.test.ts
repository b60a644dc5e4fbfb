import fc from 'fast-check';
import { expect, it } from 'vitest';
import { walk } from './walk.ts';

it('finds an edge, or the last game, across gaps and in few calls', async () => {
  const world = fc.record({
    size: fc.integer({ min: 300, max: 1_000_000 }),
    edgeAt: fc.double({ min: 0, max: 2, noNaN: true }),
    gap: fc.integer({ min: 0, max: 60 }),
    direction: fc.constantFrom(1, -1),
  });
  const property = fc.asyncProperty(world, async ({ size, edgeAt, gap, direction }) => {
    const [start, edge] = [2_000_000, Math.round(size * edgeAt)];
    const exists = (at) => at <= size && (size - at) % 19 !== 7 && (size - at) % 300 < 300 - gap;
    let calls = 0;
    const look = async (id) => {
      const at = (id - start) * direction;
      calls++;
      return exists(at) ? { id, at } : null;
    };
    const isBeyond = ({ at }) => at > edge;
    const { inside, outside } = await walk(
      { id: start, at: 0 },
      { firstStep: 64 * direction, look, isBeyond },
    );
    expect(inside.at).toBeLessThanOrEqual(edge);
    expect(Math.min(edge, size) - inside.at).toBeLessThanOrEqual(edge >= size ? 0 : 2 * gap + 2);
    if (outside) expect(outside.at).toBeGreaterThan(edge);
    expect(calls).toBeLessThan(300);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
