FROM debian:bookworm-slim AS rtmp
RUN apt-get update \
  && apt-get install -y --no-install-recommends nginx libnginx-mod-rtmp \
  && rm -rf /var/lib/apt/lists/*
COPY deploy/nginx-rtmp.conf.template deploy/nginx-rtmp.sh /opt/rtmp/
USER nobody
EXPOSE 1935
CMD ["sh", "/opt/rtmp/nginx-rtmp.sh"]

FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm run build

# The bundles hold every dependency, so the image needs no node_modules.
FROM node:24-bookworm-slim AS restat
# Node 24's own size for V8's young generation adds 100 MB to a role.
ENV NODE_ENV=production HOST=0.0.0.0 NODE_OPTIONS=--max-semi-space-size=8
WORKDIR /app
COPY --from=build /src/dist dist
# A new volume takes the owner of the folder that it is mounted on.
RUN ln -s /app/dist/restat.mjs /usr/local/bin/restat && install -d -o node -g node /archive
USER node
EXPOSE 3000
ENTRYPOINT ["restat"]
CMD ["api"]
