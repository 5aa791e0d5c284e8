# Settings go in .env, beside this file. See docs/installing.md.
name: countersign

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    # Calls that are under way get 20 seconds to finish.
    stop_grace_period: 30s
    depends_on:
      database:
        condition: service_healthy
    env_file:
      - path: .env
        required: false
    environment:
      HOST: 0.0.0.0
      PORT: "3000"
      DATA_DIR: /data
      APP_URL: ${APP_URL:-http://localhost:${PORT:-3000}}
      DATABASE_URL: postgres://countersign@database/countersign
      # Apart from the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    volumes:
      - data:/data

  database:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP, because the server that first makes the database answers on its socket too early.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=countersign]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  data:
  database:
