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
    ports: ["127.0.0.1:3000:3000"] # put a proxy that terminates TLS in front
    environment:
      SCOPEGATE_DATABASE_URL: postgresql://scopegate@db/scopegate
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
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
