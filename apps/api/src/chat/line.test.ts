import { PROBLEMS } from '@restat/contracts';
import { LANGUAGES } from '@restat/languages';
import { TIERS } from '@restat/stats';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineOf, problemLine } from './line.ts';

const facts = {
  nickname: 'Hazelnut',
  standing: { rp: 5432, tier: { name: 'diamond', division: 3 }, ladderRank: 1234 },
  period: 'today',
  games: [
    { won: true, rpChange: 90 },
    { won: false, rpChange: -6 },
    { won: false, rpChange: null },
  ],
  ageMs: 299_999,
  possiblyBehind: false,
};

it('gives the standing and the record in each language', () => {
  expect(lineOf(facts, 'en')).toBe(
    '[Hazelnut] Diamond 3 · 5,432 RP · Rank #1,234 · Today: 3 games, 1 win, +84 RP',
  );
  expect(lineOf({ ...facts, period: 'session', ageMs: 7_300_000 }, 'ko')).toBe(
    '[Hazelnut] 다이아몬드 3 · 5,432 RP · 1,234위 · 이번 세션: 3게임, 1승, +84 RP · 2시간 전 갱신',
  );
});

it('leaves out what is not known, and says when it may be out of date', () => {
  const unranked = { ...facts, standing: null, games: facts.games.slice(2), period: 'todayUtc' };
  expect(lineOf({ ...unranked, ageMs: 300_000, possiblyBehind: true }, 'en')).toBe(
    '[Hazelnut] Unranked · Today (UTC): 1 game, 0 wins · Updated 5 minutes ago · The newest games may be missing',
  );
});

it('is always one line under 400 bytes that no chat takes for a command', () => {
  const anyFacts = fc.record({
    nickname: fc.constantFrom('𠮷'.repeat(32), '/ban', '!rank', '.me'),
    standing: fc.record({
      rp: fc.nat(),
      ladderRank: fc.nat(),
      tier: fc.record({ name: fc.constantFrom(...TIERS), division: fc.nat(4) }),
    }),
    period: fc.constantFrom('session', 'today', 'todayUtc'),
    games: fc.array(fc.record({ won: fc.boolean(), rpChange: fc.integer() })),
    ageMs: fc.maxSafeNat(),
    possiblyBehind: fc.boolean(),
  });
  for (const language of LANGUAGES) {
    const lines = [
      ...fc.sample(anyFacts, { seed: 1, numRuns: 200 }).map((one) => lineOf(one, language)),
      ...Object.keys(PROBLEMS).map((code) => problemLine(code, language)),
    ];
    for (const line of lines) {
      expect(Buffer.byteLength(line)).toBeLessThan(400);
      expect(line).toMatch(/^[[\p{L}].*$/u);
    }
  }
});
