# docs/hosts/installing.md says how to run it.
# BASE is any Debian image with Python 3.11+ and its venv.
ARG BASE=docker.io/library/python:3.13-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/soft17 UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# The libraries come first, so that a change to the room does not install them again.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --locked --no-dev --extra postgres --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --locked --no-dev --extra postgres --no-editable

FROM ${BASE}
RUN groupadd --gid 10001 soft17 && useradd --uid 10001 --gid soft17 --home-dir /data soft17 \
    && install -d -o soft17 -g soft17 -m 700 /data
COPY --from=build /opt/soft17 /opt/soft17
ENV PATH=/opt/soft17/bin:$PATH PORT=8000 SOFT17_DATA_DIR=/data SOFT17_IN_CONTAINER=1
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s CMD ["python", "-c", "import http.client, os, sys; room = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); room.request('GET', '/healthz'); sys.exit(room.getresponse().status != 200)"]
CMD ["soft17", "serve", "--host", "0.0.0.0"]
