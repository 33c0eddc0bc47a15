FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir "/source[s3]" \
    && useradd --create-home tablee \
    && install --directory --owner=tablee /data

USER tablee
ENV TABLEE_DATA=/data
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8501/_stcore/health', timeout=5)"]
CMD ["tablee", "serve", "--address", "0.0.0.0"]
