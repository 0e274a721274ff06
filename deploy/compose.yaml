# docs/deployment.md explains the settings, which may also stand in deploy/.env.
name: ropelab

services:
  ropelab:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: ropelab
    restart: unless-stopped
    environment:
      ROPELAB_PUBLIC_URL: ${ROPELAB_PUBLIC_URL:?set it to the address that the class will type, such as http://192.168.1.20:8080}
      ROPELAB_TEACHER_KEY: ${ROPELAB_TEACHER_KEY:-}
      ROPELAB_QUOTA_MB: ${ROPELAB_QUOTA_MB:-10000}
      ROPELAB_LOG_FORMAT: ${ROPELAB_LOG_FORMAT:-text}
    ports:
      - ${ROPELAB_PUBLISH:-8080}:8080
    volumes:
      - lessons:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    profiles: [https]
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on: [ropelab]
    environment:
      ROPELAB_PUBLIC_URL: ${ROPELAB_PUBLIC_URL}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  lessons:
  certificates:
