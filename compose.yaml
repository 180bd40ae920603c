# Settings come from .env: see docs/operators/deploying.md.
name: domination

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, so logs can't fill the disk

x-site: &site
  <<: *service
  build: .
  init: true
  env_file:
    - path: .env
      format: raw # or Compose takes a $ in the mail password for a variable, and drops it
  environment:
    DATABASE_URL: postgresql://domination@postgres/domination
    PGPASSWORD: ${POSTGRES_PASSWORD:?must be set in .env} # outside the URL, it needs no encoding
    REDIS_URL: redis://redis:6379/0
    SITE_URL: ${SITE_URL:?must be set in .env}
    SECRET_KEY: ${SECRET_KEY:?must be set in .env}
  depends_on: &servers
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    command: [deploy/start, web]
    ports:
      - 127.0.0.1:8000:8000 # only for a proxy on this host
    volumes: &backups
      - ./backups:/data/backups # a folder, since `down --volumes` deletes a volume
    depends_on:
      <<: *servers
      backups-folder:
        condition: service_completed_successfully

  # Docker makes ./backups for root. This gives it to the site's user, and ends.
  backups-folder:
    build: .
    user: "0"
    network_mode: none
    command: [install, -d, -o, "999", -m, "700", /data/backups]
    volumes: *backups
    healthcheck:
      disable: true

  worker:
    <<: *site
    command: [deploy/start, worker]

  beat:
    <<: *site
    command: [deploy/start, beat]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: domination
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?must be set in .env}
    healthcheck:
      # By TCP, since the server that sets a new database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=domination]
      interval: 5s
      start_period: 60s
    volumes:
      - postgres:/var/lib/postgresql/data

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""] # it holds nothing worth keeping

  # HTTPS with a certificate that renews itself: docker compose --profile https up
  caddy:
    <<: *service
    image: caddy:2
    profiles: [https]
    environment:
      SITE_URL: ${SITE_URL:?must be set in .env}
    # Caddy refuses an address that ends with a slash.
    command: [sh, -c, 'exec caddy reverse-proxy --from "$${SITE_URL%/}" --to web:8000']
    ports:
      - 80:80
      - 443:443
    volumes:
      - caddy:/data

networks:
  default:
    # Without it Docker relays IPv6 visitors from one address, and they share one rate limit.
    enable_ipv6: ${IPV6:-true}

volumes:
  caddy:
  postgres:
