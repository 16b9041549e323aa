# docs/deploying.md explains this file.
x-lessweb: &lessweb
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://lessweb:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres:5432/lessweb
    CELERY_BROKER_URL: redis://redis:6379/0
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  web:
    <<: *lessweb
    command: [lessweb, serve, --host, 0.0.0.0, --workers, "0", --no-link]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/health/ready/", timeout=15)
      interval: 15s
      timeout: 20s
      start_period: 5m # The first start downloads the tagger.

  worker:
    <<: *lessweb
    command: [lessweb, worker]
    volumes: ["worker:/data"]
    healthcheck:
      test: [CMD, lessweb, worker, --check]
      interval: 1m
      timeout: 30s
      start_period: 5m

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: lessweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    healthcheck:
      # Over TCP: while the image sets up a new database, it listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, lessweb]
      interval: 5s
      retries: 20
    restart: unless-stopped

  redis: # It only wakes workers, so it has nothing to keep.
    image: redis:7
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  postgres:
  web:
  worker:
