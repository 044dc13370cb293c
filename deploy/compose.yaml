# Scribe on PostgreSQL, published on loopback for a TLS proxy to reach.
# Set POSTGRES_PASSWORD and SCRIBE_OWNER_TOKEN, here in a file named .env or in the environment.
name: scribe

services:
  scribe:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      SCRIBE_DATABASE_URL: postgresql://scribe@postgres/scribe
      # Outside the URL, so that its special characters need no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set a password for the database}
      SCRIBE_OWNER_TOKEN: ${SCRIBE_OWNER_TOKEN:?Set a token of 20 characters or more}
      # Each of these is passed on if it is set.
      SCRIBE_CORS_ORIGINS:
      SCRIBE_DATABASE_TIMEOUT:
      SCRIBE_LOG_FORMAT:
      SCRIBE_LOG_LEVEL:
      SCRIBE_RATE_LIMIT:
      SCRIBE_SEND_WEBHOOKS:
      SCRIBE_WEBHOOK_ALLOW:
      SCRIBE_WEBHOOK_TIMEOUT:
      SCRIBE_WORKERS:
      # A proxy on the host arrives from the gateway of the container's network, not from loopback.
      FORWARDED_ALLOW_IPS:
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    # Longer than the 10 s for which Scribe waits on requests under way.
    stop_grace_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: scribe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first-run server listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=scribe]
      interval: 5s
      timeout: 5s
      retries: 12
    restart: unless-stopped

volumes:
  postgres:
