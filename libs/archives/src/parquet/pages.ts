import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { CompressionCodec, Encoding, PageHeader, SchemaElement } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import { unconvert } from 'hyparquet-writer/src/unconvert.js';
import type { Leaf } from './leaf.ts';

const gzipped = promisify(gzip);

/** A dictionary takes less room than plain values if each value comes this often. */
const LEAST_REPEATS = 4;

/** Starting the compressor costs more than it would gain on less. */
const LEAST_COMPRESSED_BYTES = 1000;

export interface Pages {
  codec: CompressionCodec;
  pages: { header: PageHeader; body: Uint8Array }[];
}

type PlainPage = [header: Omit<PageHeader, `${string}_size`>, body: ByteWriter];

/**
 * Takes a leaf's values, and compresses them on another thread. It uses gzip, since every reader
 * knows that, and Node 20 has no zstd.
 */
export async function takePages(leaf: Leaf): Promise<Pages> {
  const plain = encode(leaf);
  const isSmall = plain.every(([, { offset }]) => offset < LEAST_COMPRESSED_BYTES);
  const pages = plain.map(async ([header, writer]) => {
    const bytes = writer.getBytes();
    const body = isSmall ? bytes : await gzipped(bytes, { level: 1 });
    const sizes = { uncompressed_page_size: bytes.length, compressed_page_size: body.length };
    return { header: { ...header, ...sizes }, body };
  });
  return { codec: isSmall ? 'UNCOMPRESSED' : 'GZIP', pages: await Promise.all(pages) };
}

/** A data page, perhaps with a dictionary page before it. */
function encode(leaf: Leaf): PlainPage[] {
  const { element, presentLevel } = leaf;
  const { repetition, definition, indexes, dictionary } = leaf.take();
  const isIndexed =
    element.type !== 'BOOLEAN' && indexes.length > dictionary.length * LEAST_REPEATS;
  const encoding: Encoding = isIndexed ? 'RLE_DICTIONARY' : 'PLAIN';

  const data = new ByteWriter();
  const depth = Math.floor(presentLevel / 2);
  if (depth > 0) writeLevels(data, repetition, depth);
  writeLevels(data, definition, presentLevel);
  const dataHeader = {
    type: 'DATA_PAGE',
    data_page_header: {
      num_values: definition.length,
      encoding,
      definition_level_encoding: 'RLE',
      repetition_level_encoding: 'RLE',
    },
  } as const;
  if (!isIndexed) {
    const values = [...indexes].map((index) => dictionary[index]);
    return [[dataHeader, writeValues(data, element, values)]];
  }

  data.appendUint8(bitsFor(dictionary.length - 1));
  writeRleBitPackedHybrid(data, indexes, bitsFor(dictionary.length - 1));
  const dictionaryHeader = {
    type: 'DICTIONARY_PAGE',
    dictionary_page_header: { num_values: dictionary.length, encoding: 'PLAIN' },
  } as const;
  return [
    [dictionaryHeader, writeValues(new ByteWriter(), element, dictionary)],
    [dataHeader, data],
  ];
}

function bitsFor(highest: number): number {
  return 32 - Math.clz32(highest);
}

function writeLevels(page: ByteWriter, levels: Uint8Array, highest: number): void {
  const runs = new ByteWriter();
  page.appendUint32(writeRleBitPackedHybrid(runs, levels, bitsFor(highest)));
  page.appendBytes(runs.getBytes());
}

function writeValues(page: ByteWriter, element: SchemaElement, values: unknown[]): ByteWriter {
  writePlain(page, unconvert(element, values), element.type!, undefined);
  return page;
}
