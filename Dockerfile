FROM python:3.13-slim

ENV ADDICTION_DATA_DIR=/data PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore

# The dependencies have a layer of their own, which outlives a change to the code.
COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src/
RUN pip install --no-deps /src \
    && useradd --uid 10001 addiction \
    && install --directory --owner addiction --mode 700 /data

USER addiction
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["addiction"]
CMD ["serve", "--host=0.0.0.0"]
