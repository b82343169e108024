# PostgreSQL, two servers, and Caddy in front of them. docs/host/hosting.md lists the settings, which go in `.env`.
name: minipoly

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates, so logs never fill the disk.

x-server: &server
  <<: *service
  build:
    context: .
    dockerfile: server/Dockerfile
  environment:
    MINIPOLY_DATABASE: postgresql://minipoly@postgres/minipoly
    PGPASSWORD: &password ${POSTGRES_PASSWORD:-minipoly} # Only the servers share a network with PostgreSQL.
    MINIPOLY_TRUSTED_PROXIES: "*" # Only Caddy reaches them, and it replaces any address that a client claims.
    MINIPOLY_PUBLIC_URL: ${MINIPOLY_PUBLIC_URL:-}
    MINIPOLY_KEEP_DAYS: ${MINIPOLY_KEEP_DAYS:-}
  networks: [proxy, database]
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
    interval: 5s
    timeout: 5s
    start_period: 30s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  postgres:
    <<: *service
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: minipoly
      POSTGRES_DB: minipoly
      POSTGRES_PASSWORD: *password
    volumes:
      - games:/var/lib/postgresql/data
    networks: [database]
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the Unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=minipoly]
      interval: 5s
      timeout: 5s
      start_period: 30s

  server1: *server
  server2: *server

  caddy:
    <<: *service
    image: caddy:2-alpine
    environment:
      # Caddy listens on the port that visitors dial, so that it redirects plain HTTP to that port.
      SITE: ${MINIPOLY_DOMAIN:-http://}${MINIPOLY_DOMAIN:+:${MINIPOLY_PUBLIC_HTTPS_PORT:-${MINIPOLY_HTTPS_PORT:-443}}}
      SERVERS: server1:8000 server2:8000
    ports:
      - ${MINIPOLY_HTTP_PORT:-80}:80
      # Nothing listens here without a domain.
      - ${MINIPOLY_HTTPS_PORT:-443}:${MINIPOLY_PUBLIC_HTTPS_PORT:-${MINIPOLY_HTTPS_PORT:-443}}
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro,z # Without `z`, SELinux hides the file from the container.
      - certificates:/data
    networks: [public, proxy]
    depends_on:
      server1:
        condition: service_healthy
      server2:
        condition: service_healthy
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 5s
      timeout: 5s

networks:
  public:
    # Otherwise Docker relays IPv6 visitors from its own IPv4 address, and they all share that address's limits.
    enable_ipv6: ${MINIPOLY_IPV6:-true}
    ipam:
      config:
        - subnet: fd6d:7c1e:94b3::/64
  proxy:
    internal: true
  database:
    internal: true

volumes:
  games:
  certificates:
