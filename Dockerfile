# Debian, because the receipt reader's native library needs glibc.
FROM node:26-bookworm-slim AS build
WORKDIR /source
COPY . .
# The image holds what the package holds, with the lockfile's versions of its dependencies.
RUN npm run build \
 && mkdir /app \
 && npm pack --ignore-scripts --pack-destination /app \
 && cp package-lock.json /app
WORKDIR /app
# `--omit=dev` would keep Prisma's command line and TypeScript, which are optional peers of its client.
RUN tar -xzf countersign-*.tgz --strip-components=1 \
 && rm countersign-*.tgz \
 && npm pkg delete devDependencies \
 && npm install --ignore-scripts --legacy-peer-deps --no-audit --no-fund

FROM node:26-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/dist/countersign.js /usr/local/bin/countersign \
 && install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
ENV HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=12s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["countersign"]
CMD ["start"]
