import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Interference } from './interference.ts';
import { BAD_REQUEST, forbidden, throttled, type Reply } from './reply.ts';
import { NO_ROUTE, route, type Subject } from './routes.ts';
import { send, sendFault } from './send.ts';
import type { Service } from './service.ts';
import type { TokenBucket } from './token-bucket.ts';

export interface Call extends Subject {
  /** When it arrived, in epoch milliseconds. */
  at: number;
  throttled: boolean;
}

const HEALTHY: Reply = { status: 200, body: '{"status": "ok"}' };

/** Stands before the endpoints: checks the key and the rate, and applies holds and faults. */
export class Gateway {
  /** Undefined accepts any key that is not empty. */
  key: string | undefined;
  bucket: TokenBucket | undefined;
  readonly interference = new Interference();

  constructor(
    private readonly service: Service,
    private readonly onCall: (call: Call) => void,
  ) {}

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { behaviour, world } = this.service;
    const url = URL.parse(request.url ?? '', `http://${request.headers.host}`);
    if (!url) return send(response, { ...BAD_REQUEST, status: 400 }, behaviour);
    if (url.pathname === '/healthz') return send(response, HEALTHY, behaviour);

    const { subject, answer } = request.method === 'GET' ? route(this.service, url) : NO_ROUTE;
    const call: Call = { ...subject, at: world.now(), throttled: false };
    const refusal = subject.kind === 'l10nFile' ? undefined : this.refuse(request, call);
    this.onCall(call);
    if (!refusal) await this.interference.passHolds(subject);
    const fault = refusal ? undefined : this.interference.takeFault(subject);
    call.throttled ||= fault === 'throttle';
    if (behaviour.latencyMs > 0) await sleep(behaviour.latencyMs, undefined, { ref: false });

    if (fault) sendFault(response, fault, answer, behaviour);
    else send(response, refusal ?? answer(), behaviour);
  }

  private refuse(request: IncomingMessage, call: Call): Reply | undefined {
    const key = request.headers['x-api-key'];
    if (!key || (this.key !== undefined && key !== this.key)) {
      return forbidden(this.service.behaviour);
    }
    call.throttled = this.bucket?.take() === false;
    return call.throttled ? throttled(this.service.behaviour) : undefined;
  }
}
