# A public Yams: copy deploy/example.env to .env, fill it in, then `docker compose up -d --build`.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-web: &web
  <<: *service
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgres://yams:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/yams
    REDIS_URL: redis://redis:6379/0
    YAMS_PROXY_COUNT: "1"
  volumes:
    - yams-data:/data
  cap_drop: [ALL]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  # For another process, add a line here and its address to YAMS_UPSTREAMS below.
  web1: *web
  web2: *web

  proxy:
    <<: *service
    image: caddy:2
    environment:
      YAMS_SITE_URL: ${YAMS_SITE_URL:?set it in .env}
      YAMS_UPSTREAMS: web1:8000 web2:8000
    ports: ["80:80", "443:443"]
    networks: [default, public]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s
    depends_on:
      web1: { condition: service_healthy }
      web2: { condition: service_healthy }

  postgres:
    <<: *service
    image: postgres:15
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: yams
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, yams]
      interval: 5s
      start_period: 30s

  redis:
    <<: *service
    image: redis:7
    # It holds nothing that needs saving.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from its own address, and they share one limit.
  public:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd79:616d:7300::/64

volumes:
  certificates:
  database:
  yams-data:
