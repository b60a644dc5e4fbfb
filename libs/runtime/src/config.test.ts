import { expect, it } from 'vitest';
import { loadConfig } from './config.ts';

it('runs the demo, and names no real service, until a key is set', () => {
  expect(loadConfig({ ER_API_KEY: ' ' })).toMatchObject({
    source: 'demo',
    HOST: '127.0.0.1',
    PORT: 3000,
    ER_API_RPS: 1,
  });
  expect(loadConfig({}).ER_API_URL).toBeUndefined();
  expect(loadConfig({ ER_API_KEY: 'key\r' })).toMatchObject({
    source: 'real',
    ER_API_KEY: 'key',
    ER_API_URL: 'https://open-api.bser.io',
  });
});

it('reads settings as people type them', () => {
  const env = {
    PORT: ' 8080 ',
    PERIODIC_RENEWAL: 'Off',
    LOG_LEVEL: 'WARN',
    PUBLIC_URL: 'https://example.com/',
    FLUSH_INTERVAL_SECONDS: '',
  };
  expect(loadConfig(env)).toMatchObject({
    PORT: 8080,
    PERIODIC_RENEWAL: false,
    LOG_LEVEL: 'warn',
    PUBLIC_URL: 'https://example.com',
    FLUSH_INTERVAL_SECONDS: 10,
  });
});

it('lists every fault at once', () => {
  expect(() =>
    loadConfig({ PORT: '80.5', TRUST_PROXY: 'true', RENEW_TIMEOUT_SECONDS: '30s' }, ['REDIS_URL']),
  ).toThrow(
    /PORT must be a whole number\n.*TRUST_PROXY must be a number.*\n.*RENEW_TIMEOUT_SECONDS must be a number.*\n.*REDIS_URL is not set/,
  );
});
