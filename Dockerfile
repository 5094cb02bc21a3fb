FROM python:3.11-slim AS build
WORKDIR /source
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/yams UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
# The libraries first, so that a change to Yams does not install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home yams && install -d -o yams -g yams -m 700 /data
COPY --from=build /opt/yams /opt/yams
ENV PATH=/opt/yams/bin:$PATH YAMS_DATA_DIR=/data PYTHONUNBUFFERED=1
USER yams
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The backup before a migration can take minutes.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30m \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["yams", "serve", "--host", "0.0.0.0"]
