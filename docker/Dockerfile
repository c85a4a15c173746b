# Both images, from one wheel. Build from the repository's root:
#   docker build -f docker/Dockerfile --target cpu -t guestlens:cpu .
#   docker build -f docker/Dockerfile --target gpu -t guestlens:gpu .
# They differ only in PyTorch's build. Its CUDA wheels bring their own libraries, and the host brings the driver.

FROM python:3.11-slim-bookworm AS python
ENV PIP_NO_CACHE_DIR=1 \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PIP_ROOT_USER_ACTION=ignore \
    PIP_CONSTRAINT=/opt/constraints.txt \
    PYTHONUNBUFFERED=1
COPY constraints.txt /opt/constraints.txt

FROM python AS wheel
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheel .

FROM python AS base
# Guestlens switches telemetry off when it is imported, but Prefect's and MLflow's own commands never import it.
ENV DO_NOT_TRACK=1 \
    MLFLOW_DISABLE_TELEMETRY=true \
    MLFLOW_MODEL_CATALOG_URI="" \
    PREFECT_SERVER_ANALYTICS_ENABLED=false \
    GUESTLENS_HOME=/data/workspace \
    GUESTLENS_MIRRORS=/data/workspace/mirrors \
    GUESTLENS_CACHE=/opt/models \
    GUESTLENS_BASE_MODEL=/opt/models/base \
    NUMBA_CACHE_DIR=/home/guestlens/.cache/numba
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 10001 guestlens \
    && install -d -o guestlens -g guestlens /data/workspace /data/reports /data/prefect /data/mlflow /opt/models
WORKDIR /home/guestlens

# The registry's server, for the compose file: the whole of MLflow, at the version of Guestlens's client.
FROM base AS mlflow
RUN PIP_CONSTRAINT="" pip install "mlflow==$(sed -n 's/^mlflow-skinny==//p' /opt/constraints.txt)"
USER 10001

# TORCH_INDEX is the address of PyTorch's CPU wheels. Without it, pip takes the CUDA build: several GB more.
FROM base AS cpu-packages
ARG TORCH_INDEX
RUN --mount=from=wheel,source=/wheel,target=/wheel \
    pip download --no-deps --dest /tmp/torch ${TORCH_INDEX:+--index-url "$TORCH_INDEX"} torch \
    && pip install /tmp/torch/*.whl "$(echo /wheel/*.whl)[dask]" \
    && rm -r /tmp/torch

# The spaCy pipeline, the base model and the text model, so that a container needs no download.
FROM cpu-packages AS models
USER 10001
COPY docker/bake_models.py .
RUN GUESTLENS_HOME=/tmp/workspace python bake_models.py

FROM base AS gpu
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install "$(echo /wheel/*.whl)"
COPY --from=models --chown=10001:10001 /opt/models /opt/models
USER 10001
CMD ["prefect", "worker", "start", "--pool", "gpu", "--type", "process", "--limit", "1", "--with-healthcheck"]

FROM cpu-packages AS cpu
COPY --from=models --chown=10001:10001 /opt/models /opt/models
USER 10001
CMD ["prefect", "worker", "start", "--pool", "cpu", "--type", "process", "--limit", "2", "--with-healthcheck"]
