import express from "express";
import { packageFile } from "../lib/package-file.ts";

/** The page reaches no other origin, runs no script but its own, and cannot be framed. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  // GraphiQL's editor writes its theme into style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const HASHED_NAME = /-[\w-]{8}\.\w+$/;

/** Serves what scripts/build-page.mjs wrote. */
export const pageFiles = express.static(packageFile("dist/web"), {
  redirect: false,
  setHeaders(response, path) {
    response.setHeader("content-security-policy", POLICY);
    response.setHeader("referrer-policy", "no-referrer");
    response.setHeader("cache-control", HASHED_NAME.test(path) ? "max-age=31536000, immutable" : "no-cache");
  },
});
