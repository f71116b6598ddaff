FROM python:3.12-slim

RUN apt-get update && apt-get install -y --no-install-recommends tesseract-ocr-rus && rm -r /var/lib/apt/lists

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY model /src/model
RUN python3 -m venv /opt/spambadge && /opt/spambadge/bin/pip install --no-cache-dir /src[pictures]
RUN useradd --system --uid 10001 --home-dir /data spambadge && install -d -m 700 -o spambadge /data

ENV PATH=/opt/spambadge/bin:$PATH SPAMBADGE_WEBHOOK_LISTEN=0.0.0.0:8080
USER spambadge
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["spambadge", "health"]
ENTRYPOINT ["spambadge"]
CMD ["run"]
