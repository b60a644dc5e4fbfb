import { appendFile, type FileHandle } from 'node:fs/promises';
import type { ColumnChunk, RowGroup as WrittenGroup, SchemaElement } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import type { Field } from './field.ts';
import { type Pages, takePages } from './pages.ts';
import type { Table } from './row-group.ts';

/** So many leaves are compressed while the next is encoded. */
const LEAVES_AHEAD = 8;

/**
 * Writes row groups of one schema. The library encodes values, page headers and the footer. Its own
 * `write` is half as fast, wants a whole group as objects, and holds up the process until it is done.
 */
export class ParquetFile {
  readonly #bytes = new ByteWriter();
  readonly #parquet: ParquetWriter;

  constructor(
    private readonly output: FileHandle,
    readonly schema: SchemaElement[],
  ) {
    this.#parquet = new ParquetWriter({ writer: this.#bytes, schema, createdBy: 'restat' });
  }

  get rows(): number {
    return Number(this.#parquet.num_rows);
  }

  async write({ rows, leaves }: Table): Promise<void> {
    const pages: Promise<Pages>[] = [];
    for (const { leaf } of leaves) {
      pages.push(takePages(leaf));
      await pages.at(-LEAVES_AHEAD);
    }
    const columns = (await Promise.all(pages)).map((one, at) => this.#append(leaves[at]!, one));
    const written: WrittenGroup = {
      columns,
      num_rows: BigInt(rows),
      total_byte_size: columns.reduce(
        (sum, one) => sum + one.meta_data!.total_uncompressed_size,
        0n,
      ),
    };
    this.#parquet.row_groups.push(written);
    this.#parquet.num_rows += written.num_rows;
    await this.#drain();
  }

  /** `notes` go into the footer. */
  async finish(notes: Record<string, string>): Promise<void> {
    this.#parquet.kvMetadata = Object.entries(notes).map(([key, value]) => ({ key, value }));
    await this.#parquet.finish();
    await this.#drain();
    await this.output.sync();
  }

  #append({ leaf, parents }: Field['leaves'][number], { codec, pages }: Pages): ColumnChunk {
    const bytes = this.#bytes;
    const start = bytes.offset;
    let [dataStart, savedBytes] = [start, 0];
    for (const { header, body } of pages) {
      dataStart = bytes.offset;
      savedBytes += header.uncompressed_page_size - header.compressed_page_size;
      writePageHeader(bytes, header);
      bytes.appendBytes(body);
    }
    const { encoding, num_values } = pages.at(-1)!.header.data_page_header!;
    return {
      file_offset: BigInt(start),
      meta_data: {
        type: leaf.element.type!,
        path_in_schema: [...parents, leaf.element].map(({ name }) => name),
        encodings: [...new Set(['RLE', 'PLAIN', encoding] as const)],
        codec,
        num_values: BigInt(num_values),
        total_compressed_size: BigInt(bytes.offset - start),
        total_uncompressed_size: BigInt(bytes.offset - start + savedBytes),
        dictionary_page_offset: dataStart > start ? BigInt(start) : undefined,
        data_page_offset: BigInt(dataStart),
      },
    };
  }

  async #drain(): Promise<void> {
    await appendFile(this.output, this.#bytes.getBytes());
    this.#bytes.index = 0;
  }
}
