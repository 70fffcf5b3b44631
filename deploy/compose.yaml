# Two replicas behind nginx, sharing rooms through Redis. See docs/deployment.md.
services:
  downhill:
    build: ..
    deploy:
      replicas: 2
    restart: unless-stopped
    mem_limit: 1g
    read_only: true
    depends_on: [redis]
    environment:
      DOWNHILL_PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL to the address that students will open}
      DOWNHILL_REDIS: redis://redis:6379
      DOWNHILL_TRUSTED_PROXIES: 172.29.7.200

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # Presenters' pages bring their rooms back, so nothing needs saving.
    # When it is full, the keys nearest to expiry go first, which are those of abandoned rooms.
    command: redis-server --save "" --maxmemory 512mb --maxmemory-policy volatile-ttl

  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on: [downhill]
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
