// Bundles src/web into dist/web, with the licence of each package that went in.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";

const packageFolders = new Set();

/** Vite's own list of licences leaves out what only a worker holds. */
const notePackages = () => ({
  name: "note-packages",
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) {
      const folder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/"))?.[0];
      if (folder) packageFolders.add(folder);
    }
  },
});

/** GraphiQL embeds two typefaces. The page uses the system's. */
const dropTypefaces = {
  postcssPlugin: "drop-typefaces",
  AtRule: { "font-face": (rule) => void (/Roboto|Fira Code/.test(rule.toString()) && rule.remove()) },
};

// A test runner's NODE_ENV would choose React's development build.
process.env.NODE_ENV = "production";
await build({
  configFile: false,
  root: "src/web",
  // Relative addresses, so that a proxy may serve gistql under a path.
  base: "./",
  logLevel: "warn",
  plugins: [notePackages()],
  worker: { plugins: () => [notePackages()] },
  css: { postcss: { plugins: [dropTypefaces] } },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 5000,
    // "use client" and the like mean nothing in a page with no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});

const ICONS = "The Monaco editor's icons are Codicons, by Microsoft, under CC BY 4.0.";
const notices = new Set([...packageFolders].map(noticeOf).sort());
writeFileSync(
  "dist/web/assets/licenses.txt",
  ["# Packages bundled into gistql's page", ICONS, ...notices].join("\n\n"),
);

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|third.?party)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}
