# docker compose up -d, and then: docker compose exec terrace terraced ctl world
services:
  terrace:
    build: .
    restart: unless-stopped
    ports:
      - "7878:7878/tcp"
      - "7878:7878/udp"
      # The status page has no password, so only this machine gets it.
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
    # Any setting goes here, in capitals after TERRACE_. These win over the world's terrace.toml.
    environment:
      TERRACE_MODE: survival
      TERRACE_HTTP: "0.0.0.0:8080"
      TERRACE_BACKUP_EVERY: 6h
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL

volumes:
  data:
