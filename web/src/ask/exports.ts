/** An answer as a file. The library writes each one, and the browser turns its SVG into a PNG. */

import type { ExportFormat, GameSetup, OddsQuestion } from "../engine/bindings";
import { oddsEngine } from "../engine/engine";
import { download } from "../state/importExport";

/** Sharp on a dense screen. */
const PNG_SCALE = 2;

export const EXPORTS = {
  PNG: { format: "svg", ending: "png" },
  SVG: { format: "svg", ending: "svg" },
  CSV: { format: "csv", ending: "csv" },
  Markdown: { format: "markdown", ending: "md" },
} satisfies Record<string, { format: ExportFormat; ending: string }>;

export async function exportAnswer(
  setup: GameSetup,
  question: OddsQuestion,
  { format, ending }: { format: ExportFormat; ending: string },
): Promise<void> {
  const text = await oddsEngine.do((library) => library.export(setup, question, format));
  const name = (question.line.match(/[\p{L}\p{N}]+/gu) ?? ["odds"]).join("-").slice(0, 60);
  download(`${name}.${ending}`, ending === "png" ? await png(text) : text);
}

async function png(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
