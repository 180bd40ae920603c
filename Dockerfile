# One image for web, worker and beat. Its steps are scripts, which tests/site/test_image.py runs.
FROM python:3.13-slim-trixie

ENV PYTHONUNBUFFERED=1 \
    PATH=/app/.venv/bin:$PATH \
    DOMINATION_DATA=/data \
    STATIC_ROOT=/app/static \
    ALIVE_FILE=/tmp/alive

WORKDIR /app
COPY requirements/site.txt requirements/
COPY scripts/setup scripts/make_venv.py scripts/
RUN scripts/setup site

COPY accounts accounts
COPY clubs clubs
COPY domination_site domination_site
COPY games games
COPY languages languages
COPY templates templates
COPY web web
COPY deploy deploy
RUN deploy/build

RUN useradd --system --uid 999 --no-create-home domination \
    && install -d -o domination -m 700 /data
USER 999

EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=120s CMD ["deploy/health"]
CMD ["deploy/start", "web"]
