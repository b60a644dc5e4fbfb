import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parsePage } from './page-row.ts';
import { readGameId, USED_KEYS } from './wire-row.ts';

const rowOf = (json) =>
  parsePage(Buffer.concat(['{"userGames":[', json, ']}'].map((part) => Buffer.from(part))))
    .userGames[0];
const archived = (row) => JSON.parse(row.archive().toString());

const PERSONAL = [
  ...['nickname', 'userNum', 'userCode', 'userId', 'uid', 'UID', 'killerUserNum2'],
  ...['killDetail', 'killDetail3', 'formerNICKNAME'],
];
const LOOKALIKES = ['killDetails', 'useReconDrone', 'guid', 'gameId2', '별명', '"', '__proto__'];

const trickyText = fc.string({ unit: fc.constantFrom(...'{}[]",:\\ \n한😀\u00a0', '"gameId": 5') });
const value = fc.oneof(fc.nat(), trickyText, fc.jsonValue({ depthSize: 'medium', maxDepth: 6 }));
const key = fc.constantFrom('gameId', ...USED_KEYS.slice(0, 5), ...PERSONAL, ...LOOKALIKES);
const row = fc
  .tuple(
    fc.option(fc.record({ nickname: trickyText, gameId: fc.nat() })),
    fc.array(fc.tuple(key, value)),
  )
  .map(([head, members]) => ({ ...head, ...Object.fromEntries(members) }));
const page = fc.record({ code: fc.nat(), userGames: fc.array(row, { maxLength: 4 }), next: value });

const asUnits = (text) =>
  text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const STYLES = [
  (json) => JSON.stringify(json),
  (json) => JSON.stringify(json, null, 1).replace(/,\n */g, ', ').replace(/\n */g, ''),
  (json) => JSON.stringify(json, null, 1).replace(/\n */g, ' '),
  (json) => ` ${JSON.stringify(json, null, '\t').replaceAll('\n', ' \r\n')}\n`,
  (json) => JSON.stringify(json).replace(/[^\0-\x7f]|[iI]/g, asUnits),
];
const pageText = fc.tuple(page, fc.constantFrom(...STYLES)).map(([json, write]) => write(json));
const only = (wire, keep) => Object.fromEntries(Object.entries(wire).filter(([key]) => keep(key)));

it('reads a page as JSON.parse does, however it is written', () => {
  fc.assert(
    fc.property(pageText, (text) => {
      const { userGames: wires, ...envelope } = JSON.parse(text);
      const { userGames: rows, ...read } = parsePage(Buffer.from(text));
      expect(read).toEqual(envelope);
      expect(rows.map((row) => [row.gameId, row.fields, archived(row)])).toEqual(
        wires.map((wire) => [
          readGameId(wire),
          only(wire, (key) => USED_KEYS.includes(key)),
          only(wire, (key) => !PERSONAL.includes(key)),
        ]),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('refuses a damaged page exactly when JSON.parse does', () => {
  const accepts = (parse) => {
    try {
      return Boolean(parse());
    } catch (error) {
      expect(error).toBeInstanceOf(SyntaxError);
      return false;
    }
  };
  const damage = fc.constantFrom('', ...'{}[]",:\\ 0-.eu\x01\n', 'NaN', ',]', ',}');
  fc.assert(
    fc.property(pageText, fc.nat(), fc.nat(2), damage, (text, place, cut, added) => {
      const at = 1 + (place % text.length);
      const body = Buffer.from(text.slice(0, at) + added + text.slice(at + cut));
      expect(accepts(() => parsePage(body))).toBe(accepts(() => JSON.parse(String(body))));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

it('archives no text that Postgres refuses', () => {
  const json = String.raw`{"bad": "a\u0000\\\uD800\udc00\udc00\ud800", "path": "\\u0000"}`;
  expect(archived(rowOf(json))).toEqual({ bad: 'a\ufffd\\𐀀\ufffd\ufffd', path: '\\u0000' });
  const cutShort = rowOf(Buffer.from('{"cause": "\xed\x95"}', 'latin1'));
  expect(cutShort.archive()).toEqual(Buffer.from('{"cause":"\ufffd"}'));
  const vast = rowOf(`{"a": 1e999999, "b": 1E-20000, "c": 1${'0'.repeat(200_000)}, "d": 1e2}`);
  expect(String(vast.archive())).toBe('{"a":null,"b":0,"c":null,"d":100}');
});

it.each(['null', '7', '"row"', '[{"gameId": 1}]'])('reads the row %s as an empty one', (json) => {
  const row = rowOf(json);
  expect([row.gameId, row.fields, archived(row)]).toEqual([null, {}, {}]);
});

it('gives a row one id, even if it repeats the key', () => {
  const row = rowOf('{"nickname": "A", "gameId": 1, "gameId": 2}');
  expect([row.gameId, row.fields.gameId]).toEqual([1, 1]);
});

it('refuses more rows than any reply has', () => {
  expect(() => rowOf(Array(1001).fill('{}').join())).toThrow('More than 1000 rows');
});
