import { readDocument } from '@restat/db';
import { jobId } from '@restat/work';
import { eventually, ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { catalogFeature } from './catalog-feature.ts';

it('fetches the other languages when one fails, and fills in what they lack from English', async () => {
  const { sim, store, queue, startWorker } = await ownServices([catalogFeature]);
  const names = (language) => readDocument(store.db, `names:${language}`);
  sim.setText('English', 'Item/Name/999', 'Brand New');
  sim.fail({ kind: 'l10nFile', language: 'Korean', fault: 'http500', times: Infinity });
  startWorker();
  await queue.push(jobId('catalog'), { lane: 'click' });
  await eventually(async () => (await names('zh'))?.items[999]).toBe('Brand New');
  expect(await names('ko')).toBeUndefined();
  // 93 is only in the table, and the file also names 0, 9998 and 9999.
  const codes = Array.from({ length: 93 }, (_, index) => String(index + 1));
  expect(Object.keys((await names('zh')).characters)).toEqual(codes);
});
