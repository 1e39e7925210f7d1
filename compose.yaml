# The App on PostgreSQL. docs/app.md has the steps.
services:
  app:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 35s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:${PORT:-3000}:${PORT:-3000}"] # put a proxy that terminates TLS in front
    environment:
      PORT: ${PORT:-3000}
      SCOPEGATE_DATABASE_URL: ${SCOPEGATE_DATABASE_URL:-postgresql://scopegate@db/scopegate}
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      # A name with no value is passed on from the shell or from .env, if it is set there.
      SCOPEGATE_APP_ID:
      SCOPEGATE_WEBHOOK_SECRET:
      SCOPEGATE_PRIVATE_KEY_FILE:
      SCOPEGATE_RECEIPT_KEY_FILE:
      SCOPEGATE_PUBLIC_URL:
      SCOPEGATE_CLIENT_ID:
      SCOPEGATE_CLIENT_SECRET:
      SCOPEGATE_GITHUB_URL:
      SCOPEGATE_GITHUB_API_URL:
      SCOPEGATE_GITHUB_GRAPHQL_URL:
      SCOPEGATE_WORKERS:
      SCOPEGATE_TIME_LIMIT_SECONDS:
      SCOPEGATE_MEMORY_LIMIT_MB:
      SCOPEGATE_CACHE_LIMIT_MB:
      SCOPEGATE_SWEEP_SECONDS:
      SCOPEGATE_REQUIRE_FLOOR:
    volumes: ["data:/data"]
    depends_on:
      db: { condition: service_healthy }

  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: scopegate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["db:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "scopegate"]
      interval: 5s
      retries: 12

volumes:
  data:
  db:
