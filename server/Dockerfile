# Build from the project's root: docker build --file server/Dockerfile .
FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv --without-pip /opt/minipoly

# The pinned packages come first, so that a change to the code reuses their layer.
COPY requirements.lock ./
RUN pip --python /opt/minipoly/bin/python install --no-cache-dir --no-deps --requirement requirements.lock

COPY pyproject.toml README.md ./
COPY shared shared
COPY server server
COPY client client
RUN pip --python /opt/minipoly/bin/python install --no-cache-dir --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/minipoly /opt/minipoly
RUN useradd --uid 10001 --create-home minipoly
USER 10001
# Without MINIPOLY_DATABASE the games are in a SQLite file in this folder.
WORKDIR /home/minipoly
ENV PATH=/opt/minipoly/bin:$PATH MINIPOLY_HOST=0.0.0.0
EXPOSE 8000
ENTRYPOINT ["minipoly-server"]
