# `docker compose up` serves http://localhost/. For a public site with HTTPS, name it:
#   ADDICTION_SITE_URL=https://solitaire.example docker compose up --detach

x-addiction: &addiction
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    ADDICTION_PROXIES: "1"
    DATABASE_URL: postgres://addiction@/addiction?host=/var/run/postgresql
    REDIS_URL: redis://redis:6379
    # The rest are yours to set, in the shell or in a .env file.
    ADDICTION_SITE_URL: ${ADDICTION_SITE_URL:-http://localhost}
    ADDICTION_SITE_NAME: ${ADDICTION_SITE_NAME:-}
    ADDICTION_CONTACT: ${ADDICTION_CONTACT:-}
    ADDICTION_SIGNUP: ${ADDICTION_SIGNUP:-}
    ADDICTION_DEAL_STOCK: ${ADDICTION_DEAL_STOCK:-}
    ADDICTION_PACE_SETTERS: ${ADDICTION_PACE_SETTERS:-}
    ADDICTION_PUZZLE_STOCK: ${ADDICTION_PUZZLE_STOCK:-}
    ADDICTION_LOG_LEVEL: ${ADDICTION_LOG_LEVEL:-info}
    ADDICTION_RATE_LIMITS: ${ADDICTION_RATE_LIMITS:-}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    SECRET_KEY: ${SECRET_KEY:-}
  volumes:
    - data:/data # The secret key is generated here on the first start.
    - postgres-socket:/var/run/postgresql

x-web: &web
  <<: *addiction
  command: [serve, --host=0.0.0.0, --no-migrate, --metrics-host=0.0.0.0, --metrics-port=9000]
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      # Under the site's own name, the one host that is always allowed.
      - |
        import os, urllib.request as web
        host = os.environ["ADDICTION_SITE_URL"].split("/")[2].encode("idna")
        web.urlopen(web.Request("http://127.0.0.1:8000/healthz", headers={"Host": host}))
    interval: 5s
    timeout: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    # With no network there is no password to keep: only who mounts the socket can connect.
    network_mode: none
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: addiction
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/var/run/postgresql
    healthcheck:
      # Over TCP, because the image's set-up runs a passing server on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=addiction]
      interval: 2s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds news and counts, and nothing worth keeping.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

  migrate:
    <<: *addiction
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  web-1: *web
  web-2: *web

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [sh, /deploy/proxy.sh]
    ports: ["80:80", "443:443"]
    environment:
      ADDICTION_SITE_URL: ${ADDICTION_SITE_URL:-http://localhost}
      UPSTREAMS: web-1:8000 web-2:8000
    volumes:
      - ./deploy:/deploy:ro
      - certificates:/data
    depends_on:
      web-1: { condition: service_healthy }
      web-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 5s

volumes:
  certificates:
  data:
  postgres:
  postgres-socket:
