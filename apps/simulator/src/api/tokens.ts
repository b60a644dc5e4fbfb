import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import type { Account } from '../world/account.ts';

/** What a token binds: an account, and the name that it had at the lookup. */
export interface Claim {
  number: number;
  generation: number;
  nickname: string;
}

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const HEADER_BYTES = 7;

/** Tokens are sealed claims, so any simulator with the same seed can read them. */
export class Tokens {
  private readonly key: Buffer;
  private readonly recorded = new Map<string, Claim>();

  constructor(seed: number) {
    this.key = createHash('sha256').update(`tokens of world ${seed}`).digest();
  }

  issue(account: Account, stable: boolean): string {
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32BE(account.number);
    header.writeUIntBE(account.tokenGeneration, 4, 3);
    const claim = Buffer.concat([header, Buffer.from(account.nickname)]);
    const nonce = stable
      ? createHash('sha256').update(claim).digest().subarray(0, NONCE_BYTES)
      : randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.key, nonce);
    const sealed = [cipher.update(claim), cipher.final(), cipher.getAuthTag()];
    return Buffer.concat([nonce, ...sealed]).toString('base64url');
  }

  /** Honours a token that the real service issued. */
  adopt(token: string, { number, tokenGeneration, nickname }: Account): void {
    this.recorded.set(token, { number, generation: tokenGeneration, nickname });
  }

  read(token: string): Claim | undefined {
    return this.recorded.get(token) ?? this.unseal(Buffer.from(token, 'base64url'));
  }

  private unseal(bytes: Buffer): Claim | undefined {
    if (bytes.length < NONCE_BYTES + HEADER_BYTES + TAG_BYTES) return undefined;
    const decipher = createDecipheriv('aes-256-gcm', this.key, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const claim = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    try {
      decipher.final();
    } catch {
      return undefined;
    }
    return {
      number: claim.readUInt32BE(),
      generation: claim.readUIntBE(4, 3),
      nickname: claim.toString('utf8', HEADER_BYTES),
    };
  }
}
