/** An answer as a file. The library writes each one, and the browser turns its SVG into a PNG. */

import { analyst } from "../engine/engine";
import type { Form, Question, Setup } from "../engine/types";
import { download } from "../work/transfer";

/** Sharp on a dense screen. */
const PNG_SCALE = 2;

export const EXPORTS = {
  PNG: { form: "svg", ending: "png" },
  SVG: { form: "svg", ending: "svg" },
  CSV: { form: "csv", ending: "csv" },
  Markdown: { form: "markdown", ending: "md" },
} satisfies Record<string, { form: Form; ending: string }>;

export async function exportAnswer(
  setup: Setup,
  question: Question,
  { form, ending }: { form: Form; ending: string },
): Promise<void> {
  const text = await analyst.do((library) => library.export(setup, question, form));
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
