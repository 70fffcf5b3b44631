# Two replicas behind nginx, sharing rooms through Redis. See docs/deployment.md.
x-replica: &replica
  build: ..
  restart: unless-stopped
  mem_limit: 1g
  read_only: true
  depends_on: [redis]
  environment:
    DOWNHILL_PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL to the address that students will open}
    DOWNHILL_REDIS: redis://redis:6379
    DOWNHILL_TRUSTED_PROXIES: 172.29.7.200

services:
  one: *replica
  two: *replica

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # Presenters' pages bring their rooms back, so nothing needs saving.
    command: redis-server --save "" --maxmemory 512mb

  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on: [one, two]
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks:
      default:
        ipv4_address: 172.29.7.200

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.7.0/24
