import type { Behaviour } from '../behaviour.ts';
import { toWire, type Wire } from '../wire.ts';

export interface Reply {
  status: number;
  body: Wire;
  headers?: Record<string, string>;
}

const SUCCESS = '{"code": 200, "message": "Success"';

export function success(key: string, payload: unknown): Reply {
  return { status: 200, body: `${SUCCESS}, "${key}": ${toWire(payload)}}` };
}

export function gameRows(rows: Wire[], next?: number): Reply {
  const tail = next === undefined ? '' : `, "next": ${next}`;
  const list = rows.reduce((joined, row) => (joined ? `${joined}, ${row}` : row), '');
  return { status: 200, body: `${SUCCESS}, "userGames": [${list}]${tail}}` };
}

/** The service's own errors arrive inside HTTP 200. */
export function failure(code: number, message: string, status = 200): Reply {
  return { status, body: toWire({ code, message }) };
}

export const NOT_FOUND = failure(404, 'Not Found');
export const USER_NOT_FOUND = failure(404, 'User Not Found');
export const BAD_REQUEST = failure(400, 'Bad Request');
export const NO_SUCH_PATH = failure(404, 'Not Found', 404);

/** The gateway in front of the service writes its JSON without spaces. */
function gatewayError(status: number, message: string, behaviour: Behaviour): Reply {
  const code = behaviour.gatewayErrorsHaveCode ? status : undefined;
  return { status, body: JSON.stringify({ code, message }) };
}

export function forbidden(behaviour: Behaviour): Reply {
  return gatewayError(403, 'Forbidden', behaviour);
}

export function throttled(behaviour: Behaviour): Reply {
  const reply = gatewayError(behaviour.throttleStatus, 'Too Many Requests', behaviour);
  if (behaviour.retryAfterSeconds === null) return reply;
  return { ...reply, headers: { 'retry-after': String(behaviour.retryAfterSeconds) } };
}
