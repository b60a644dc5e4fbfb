import type { PictureKind } from '@restat/stats';
import Vips from 'wasm-vips';

/** In pixels: twice the largest that a page draws each, or more. */
const SIDES: Partial<Record<PictureKind, number>> = { character: 160, tier: 192 };
const ICON_SIDE = 96;

/** A small file can unpack to gigabytes, so its header is asked first. */
const MOST_PIXELS_A_SIDE = 5000;

/** Throws the reason if the file is too large, or is not a whole image. */
export type Shrink = (file: Buffer, kind: PictureKind) => Buffer;

/** libvips as WebAssembly, so that one package runs on every system with nothing to install. */
export async function withShrinker<T>(use: (shrink: Shrink) => Promise<T>): Promise<T> {
  const vips = await Vips({
    dynamicLibraries: [],
    // Its warnings name no file.
    preRun: (module) => ((module as unknown as { ENV: NodeJS.ProcessEnv }).ENV.VIPS_WARNING = '0'),
  });
  vips.Cache.max(0);
  vips.blockUntrusted(true);

  function shrink(file: Buffer, kind: PictureKind): Buffer {
    const [width, height] = read(
      () => vips.Image.newFromBuffer(file),
      (header) => [header.width, header.height] as const,
    );
    if (Math.max(width, height) > MOST_PIXELS_A_SIDE)
      throw new Error(`${width} × ${height} pixels, over ${MOST_PIXELS_A_SIDE} a side`);
    const side = SIDES[kind] ?? ICON_SIDE;
    return read(
      () =>
        vips.Image.thumbnailBuffer(file, side, {
          height: side,
          size: 'down',
          crop: kind === 'character' ? 'centre' : 'none',
          // As an option of its own, this does not reach the loader.
          option_string: 'fail_on=truncated',
          output_profile: 'srgb',
        }),
      (image) => Buffer.from(image.webpsaveBuffer({ Q: 82, keep: 'none' })),
    );
  }

  try {
    return await use(shrink);
  } finally {
    vips.shutdown();
  }
}

/** WebAssembly's memory is not collected, so each image is deleted after its use. */
function read<T>(open: () => Vips.Image, use: (image: Vips.Image) => T): T {
  let image: Vips.Image | undefined;
  try {
    image = open();
    return use(image);
  } catch (cause) {
    throw new Error('not a whole image', { cause });
  } finally {
    image?.delete();
  }
}
