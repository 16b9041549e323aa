FROM python:3.11-bookworm AS build
COPY . /source
RUN python -m venv /opt/lessweb \
 && /opt/lessweb/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home --home-dir /data lessweb
COPY --from=build /opt/lessweb /opt/lessweb
ENV PATH=/opt/lessweb/bin:$PATH LESSWEB_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["lessweb", "serve", "--host", "0.0.0.0"]
