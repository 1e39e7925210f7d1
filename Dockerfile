# Any Debian image will do as the base.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git python3 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt /usr/share/doc /usr/share/man /usr/share/locale

FROM runtime AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
RUN python3 -m venv /opt/scopegate
COPY requirements/app.txt /tmp/
# The list is complete. Left to resolve it, pip 23 ignores the pin of a package that is required with an extra.
RUN /opt/scopegate/bin/pip install --no-cache-dir --no-deps --require-hashes --requirement /tmp/app.txt
COPY . /tmp/source
RUN /opt/scopegate/bin/pip install --no-cache-dir --no-deps /tmp/source \
    && /opt/scopegate/bin/pip check \
    && /opt/scopegate/bin/pip uninstall --yes pip setuptools

FROM runtime
COPY --from=build /opt/scopegate /opt/scopegate
RUN useradd --uid 10001 --home-dir /data --no-create-home scopegate && install --directory --owner scopegate --mode 700 /data
ENV PATH=/opt/scopegate/bin:/usr/bin:/bin SCOPEGATE_DATA_DIR=/data SCOPEGATE_HOST=0.0.0.0 PORT=3000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python3", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["scopegate-app"]
CMD ["serve"]
