import type { Config } from '@restat/runtime';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

const DATA_HEADERS = new Map([
  ['Content-Security-Policy', "default-src 'none'; frame-ancestors 'none'"],
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
  ['Referrer-Policy', 'no-referrer'],
]);

/** For every reply. Most of helmet's headers only mean something on a page. */
export function apiHeaders(): RequestHandler {
  return (_request, response, next) => {
    response.setHeaders(DATA_HEADERS);
    next();
  };
}

export function pageHeaders({ IMAGE_URL_TEMPLATE }: Config): RequestHandler {
  const images = IMAGE_URL_TEMPLATE ? [new URL(IMAGE_URL_TEMPLATE).origin] : [];
  return helmet({
    contentSecurityPolicy: {
      directives: {
        imgSrc: ["'self'", 'data:', ...images],
        fontSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        // Many sites run on plain HTTP inside a home network.
        upgradeInsecureRequests: null,
      },
    },
    // With no-referrer, some browsers send our own POSTs with a null Origin.
    referrerPolicy: { policy: 'same-origin' },
    // The operator's other subdomains are not ours to decide for.
    strictTransportSecurity: { includeSubDomains: false },
  });
}
