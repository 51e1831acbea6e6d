import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { defineConfig } from "vitest/config";

const PAGE = "dist/index.html";
const NOTICES = "notices.md";

/** Nothing may be fetched or sent, and only the page's own script may run. */
function policy(page: string): string {
  const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(page)?.[1] ?? "";
  return [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

function dataScript(id: string, text: string): string {
  return `<script id="${id}" type="text/plain">${text}</script>`;
}

/** Puts the library, the licences and the policy into the finished page. */
function embedEngine(): Plugin {
  return {
    name: "embed-engine",
    apply: "build",
    writeBundle(): void {
      const page = readFileSync(PAGE, "utf8");
      const engine = readFileSync("generated/houserule_web_bg.wasm.xz");
      const notices = [readFileSync("../LICENSE"), readFileSync(`dist/${NOTICES}`)].join("\n");
      const meta = `<meta http-equiv="Content-Security-Policy" content="${policy(page)}" />`;
      const data = dataScript("engine", engine.toString("base64")) + dataScript("notices", notices);
      writeFileSync(
        PAGE,
        page.replace("<!-- policy -->", meta).replace("<!-- engine -->", () => data),
      );
      rmSync(`dist/${NOTICES}`);
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), embedEngine()],
  build: { modulePreload: false, license: { fileName: NOTICES } },
  test: { testTimeout: 120_000, hookTimeout: 60_000, fileParallelism: false },
});
