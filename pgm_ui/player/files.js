// Files in and out, and the clipboard.

import { make } from "./dom.js";

const PNG_SCALE = 3;

/**
 * Each file's bytes in Base64, by its name.
 * @param {File[]} files
 * @param {number} most Bytes.
 */
export async function readFiles(files, most) {
  if (files.reduce((sum, file) => sum + file.size, 0) > most) {
    const names = files.map((file) => file.name).join(" with ");
    throw new Error(`${names} was not opened: it is larger than the limit of ${most / 1e6} MB.`);
  }
  const contents = await Promise.all(files.map(inBase64));
  return Object.fromEntries(files.map((file, k) => [file.name, contents[k]]));
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`The browser could not read ${file.name}.`));
    reader.readAsDataURL(file);
  });
}

/**
 * The server sends a PNG as SVG, since only the browser can paint it.
 * @param {string} name
 * @param {string} base64
 */
export async function save(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
  const type = "application/octet-stream";
  const blob = name.endsWith(".png") ? await painted(base64) : new Blob([bytes], { type });
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} base64 */
async function painted(base64) {
  const image = make("img", { src: `data:image/svg+xml;base64,${base64}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * Select an element's text and copy it. A classroom's plain HTTP has no navigator.clipboard.
 * @param {Element} element
 */
export function copy(element) {
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.clipboardData?.setData("text/plain", element.textContent ?? "");
    event.preventDefault();
  }
  getSelection()?.selectAllChildren(element);
  document.addEventListener("copy", fill);
  const worked = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return worked;
}
