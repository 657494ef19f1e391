# docker build -t gistql .                       every command, on a CPU
# docker build -t gistql-cuda --target cuda .    the same with CUDA, for `gistql encoder`; linux/amd64 only
ARG NODE_IMAGE=node:22-bookworm-slim
# Since 1.27, the provider that ONNX Runtime publishes is built for CUDA 13, although its installer calls it cuda12.
ARG CUDA_IMAGE=nvidia/cuda:13.0.3-cudnn-runtime-ubuntu24.04

FROM ${NODE_IMAGE} AS packages
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts

FROM packages AS build
COPY . .
RUN npm run prepare && npm prune --omit=dev --ignore-scripts

FROM packages AS provider
RUN ONNXRUNTIME_NODE_INSTALL=true node node_modules/onnxruntime-node/script/install.js

FROM ${CUDA_IMAGE} AS cuda
COPY --from=build /usr/local/bin/node /usr/local/bin/node
COPY --from=build /app /app
COPY --from=provider /app/node_modules/onnxruntime-node /app/node_modules/onnxruntime-node
RUN ln -s /app/dist/cli/main.js /usr/local/bin/gistql && install -d -o 1000 -g 1000 /data
ENV NODE_ENV=production GISTQL_DATA_DIR=/data HF_HOME=/data/huggingface GISTQL_DEVICE=cuda
USER 1000:1000
VOLUME /data
EXPOSE 4001
ENTRYPOINT ["gistql"]
CMD ["encoder", "--host", "0.0.0.0"]

# The last stage is the default target.
FROM ${NODE_IMAGE} AS cpu
COPY --from=build /app /app
RUN ln -s /app/dist/cli/main.js /usr/local/bin/gistql && install -d -o 1000 -g 1000 /data
ENV NODE_ENV=production GISTQL_DATA_DIR=/data HF_HOME=/data/huggingface
USER 1000:1000
VOLUME /data
EXPOSE 4000
ENTRYPOINT ["gistql"]
CMD ["serve", "--host", "0.0.0.0"]
