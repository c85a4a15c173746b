# cp docker/.env.example docker/.env, fill it in, then:
#   docker compose -f docker/compose.yaml up --build -d                  with a CPU worker
#   docker compose -f docker/compose.yaml --profile gpu up --build -d    and a GPU worker
name: guestlens

x-service: &service
  image: guestlens:cpu
  pull_policy: never  # it is built here; an image of this name elsewhere is a stranger's
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 5
  start_period: 2m

x-client: &client
  <<: *service
  environment:
    PREFECT_API_URL: http://prefect:4200/api
    PREFECT_API_AUTH_STRING: &login "guestlens:${PREFECT_PASSWORD:?Set it in docker/.env}"
    GUESTLENS_HOME: ${WORKSPACE:-/data/workspace}
    GUESTLENS_REGISTRY_URI: http://mlflow:5000
    GUESTLENS_DASK_ADDRESS:
    AWS_ACCESS_KEY_ID:
    AWS_SECRET_ACCESS_KEY:
    AWS_DEFAULT_REGION:
    AWS_ENDPOINT_URL:
  volumes:
    - workspace:/data/workspace
    - reports:/data/reports
    - type: bind
      source: ${GROUP_FOLDER:?Set it in docker/.env}
      target: /group
      read_only: true

x-worker: &worker
  <<: *client
  stop_grace_period: 1m
  depends_on:
    deploy: {condition: service_completed_successfully}
    mlflow: {condition: service_healthy}
  healthcheck:
    <<: *health
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/health')"]

services:
  postgres:
    image: postgres:16-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: prefect
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, prefect]

  prefect:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: cpu, args: [TORCH_INDEX]}
    command: [prefect, server, start, --host, 0.0.0.0, --port, "4200"]
    environment:
      PREFECT_HOME: /data/prefect
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://prefect:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres/prefect
      PREFECT_SERVER_API_AUTH_STRING: *login
      PREFECT_SERVER_CSRF_PROTECTION_ENABLED: "true"
      PREFECT_SERVER_CORS_ALLOWED_ORIGINS: http://127.0.0.1:4200
      PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE: prefect.server.concurrency.lease_storage.filesystem
      PREFECT_SERVER_UI_API_URL: /api
      PREFECT_SERVER_UI_STATIC_DIRECTORY: /data/prefect/ui
      PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT: "false"
      PREFECT_UI_URL: http://127.0.0.1:4200
    ports: ["127.0.0.1:4200:4200"]
    volumes: ["prefect:/data/prefect"]
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:4200/api/health')"]

  # MLflow has no login, so its port isn't published: only these containers reach it.
  mlflow:
    <<: *service
    image: guestlens:mlflow
    build: {context: .., dockerfile: docker/Dockerfile, target: mlflow}
    command:
      - mlflow
      - server
      - --host=0.0.0.0
      - --port=5000
      - --workers=1
      - --allowed-hosts=mlflow:5000,127.0.0.1:5000
      - --backend-store-uri=sqlite:////data/mlflow/mlflow.db
      - --artifacts-destination=/data/mlflow/files
    environment:
      MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false"
    volumes: ["mlflow:/data/mlflow"]
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:5000/health')"]

  # After a change to the chains file: docker compose -f docker/compose.yaml run --rm deploy
  deploy:
    <<: *client
    restart: "no"
    command: [guestlens, deploy, /group/chains.yaml]
    depends_on:
      prefect: {condition: service_healthy}

  cpu-worker:
    <<: *worker

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    image: guestlens:gpu
    build: {context: .., dockerfile: docker/Dockerfile, target: gpu, args: [TORCH_INDEX]}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

volumes:
  mlflow:
  postgres:
  prefect:
  reports:
  workspace:
