# The room with PostgreSQL and Redis. docs/hosts/installing.md says how to start it.
name: soft17

services:
  room:
    build: .
    ports:
      - "8000:8000"
    environment:
      DATABASE_URL: postgres://soft17:${POSTGRES_PASSWORD:?set it in .env}@postgres/soft17
      REDIS_URL: redis://redis:6379/0
      # These are passed on if .env or the shell sets them.
      SOFT17_METRICS_TOKEN:
      SOFT17_PROXY_HOPS:
      SOFT17_PUBLIC_URL:
      SOFT17_SECRET_KEY:
    volumes:
      - room:/data # the secret key
    read_only: true
    cap_drop: [ALL]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    restart: unless-stopped

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: soft17
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --encoding UTF8
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first fills the volume listens only on a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, soft17]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: docker.io/library/redis:7
    command: [redis-server, --save, ""] # it holds nothing that needs saving
    restart: unless-stopped

volumes:
  postgres:
  room:
