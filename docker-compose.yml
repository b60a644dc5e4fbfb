# `docker compose up --build` runs the demo. With ER_API_KEY in .env it runs on real data.
# docs/install.md has the rest.

x-role: &role
  build: &image
    context: .
    target: restat
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  cap_drop: [ALL]
  networks: [stores, outside]
  logging: &logging
    driver: json-file
    options: { max-size: 20m, max-file: '3' }
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
    simulator: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - "fetch('http://127.0.0.1:' + process.env.OPS_PORT + '/healthz').then((r) => process.exit(r.ok ? 0 : 1))"
    interval: 10s
    timeout: 5s
    start_period: 30s
  environment:
    REDIS_URL: redis://default:${STORES_PASSWORD:-restat}@redis:6379/0
    DATABASE_URL: postgres://restat:${STORES_PASSWORD:-restat}@postgres:5432/restat
    # With no ER_API_KEY, each DEMO_X replaces X.
    DEMO_REDIS_URL: redis://default:${STORES_PASSWORD:-restat}@redis:6379/1
    DEMO_DATABASE_URL: postgres://restat:${STORES_PASSWORD:-restat}@postgres:5432/restat_demo
    DEMO_ER_API_URL: http://simulator:3000
    DEMO_ER_API_RPS: ${ER_API_RPS:-50}
    DEMO_CENSUS_MAX_GB: ${CENSUS_MAX_GB:-0.25}
    DEMO_TRACK_TOP_PLAYERS: ${TRACK_TOP_PLAYERS:-24}
    DEMO_FEATURED_PLAYERS: Hazelnut,NightOwl
    TRUST_PROXY: ${TRUST_PROXY:-1}
    # Only for watching free space: a container's root is on Docker's disk, as the volumes are.
    DATA_DIR: /
    ARCHIVE_DIR: /archive/real
    DEMO_ARCHIVE_DIR: /archive/demo
    OPS_HOST: 0.0.0.0
    OPS_PORT: '9100'
    # Passed on from the shell or .env.
    ADMIN_TOKEN:
    ARCHIVE:
    CENSUS:
    CENSUS_DAYS:
    CENSUS_MAX_GB:
    CLIENT_RENEWS_PER_MINUTE:
    ER_API_KEY:
    ER_API_RPS:
    ER_API_TIMEOUT_SECONDS:
    ER_API_URL:
    FLUSH_INTERVAL_SECONDS:
    HOOK_SECRET:
    IMAGE_URL_TEMPLATE:
    LIVE_GRACE_SECONDS:
    LIVE_RENEW_SECONDS:
    GROUP_RENEW_SECONDS:
    DISCORD_URL:
    LOG_LEVEL:
    MAX_BACKLOG_MB:
    MAX_QUEUED_CLICKS:
    MAX_SOCKETS:
    OVERLAY_GRACE_SECONDS:
    PERIODIC_RENEWAL:
    PUBLIC_URL:
    RENEW_COOLDOWN_SECONDS:
    RENEW_TIMEOUT_SECONDS:
    RTMP_PORT:
    SITE_CONTACT:
    SITE_DOMAIN:
    SITE_NAME:
    TIER_LINES:
    TRACK_TOP_PLAYERS:
    FEATURED_PLAYERS:
    # Compose drops names that are not listed. These are passed on to be refused, as a misspelt
    # key would otherwise give the demo.
    er_api_key:
    ER_APIKEY:
    er_apikey:
    ERAPI_KEY:
    ERAPIKEY:

services:
  proxy:
    image: nginx:1.30-alpine
    user: nginx
    restart: unless-stopped
    cap_drop: [ALL]
    ports: ['${HOST:-127.0.0.1}:${PORT:-3000}:8080']
    networks: [outside]
    volumes: ['./deploy/proxy.conf:/etc/nginx/nginx.conf:ro']
    ulimits: { nofile: 65536 }
    logging: *logging
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/healthz']
      interval: 10s

  tls:
    profiles: [tls]
    image: caddy:2.10-alpine
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    command:
      - sh
      - -c
      - ': "$${SITE_DOMAIN:?set it in .env}" && exec caddy run --config /etc/caddy/Caddyfile'
    # Not on IPv6, where all visitors would seem to come from Docker's own address.
    ports: ['0.0.0.0:80:80', '0.0.0.0:443:443']
    networks: [outside]
    volumes: ['./deploy/Caddyfile:/etc/caddy/Caddyfile:ro', 'certificates:/data']
    ulimits: { nofile: 65536 }
    stop_grace_period: 15s
    logging: *logging
    depends_on:
      api: { condition: service_healthy }
    environment:
      SITE_DOMAIN:

  api:
    <<: *role
    command: [api]
    deploy: { replicas: 2 }

  worker:
    <<: *role
    command: [worker]
    deploy: { replicas: 2 }

  scheduler:
    <<: *role
    command: [scheduler]
    volumes: ['archive:/archive']

  # Idle when ER_API_KEY is set.
  simulator:
    <<: *role
    command: [simulator]
    networks: [stores]
    depends_on: {}
    environment:
      PORT: '3000'
      ER_API_RPS: ${ER_API_RPS:-50}
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:' + process.env.PORT).then(() => process.exit(0))"]
      interval: 10s

  migrate:
    <<: *role
    command: [migrate]
    restart: 'no'
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command:
      - --appendonly
      - 'yes'
      - --maxmemory
      - 1gb
      - --maxmemory-policy
      - volatile-lru
      - --requirepass
      - ${STORES_PASSWORD:-restat}
    environment:
      REDISCLI_AUTH: ${STORES_PASSWORD:-restat}
    networks: [stores]
    volumes: ['redis:/data']
    logging: *logging
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 5s
      start_period: 60s

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: restat
      POSTGRES_PASSWORD: ${STORES_PASSWORD:-restat}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    networks: [stores]
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/create-demo-database.sql:/docker-entrypoint-initdb.d/create-demo-database.sql:ro
    logging: *logging
    healthcheck:
      # Over TCP, which stays closed while the image is still creating the databases.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, restat]
      interval: 5s
      start_period: 60s

  rtmp:
    profiles: [rtmp]
    build:
      <<: *image
      target: rtmp
    restart: unless-stopped
    cap_drop: [ALL]
    ports: ['${HOST:-127.0.0.1}:${RTMP_PORT:-1935}:1935']
    networks: [outside]
    logging: *logging
    environment:
      HOOK_SECRET:
      RTMP_PLAY_FROM:

networks:
  outside:
  stores:
    internal: true

volumes:
  archive:
  certificates:
  postgres:
  redis:
