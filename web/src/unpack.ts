/** Opening what the build has packed into the page. */

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // The browser's own way is several times as fast, but came only in 2025.
  const { fromBase64: native } = Uint8Array as { fromBase64?: typeof fromBase64 };
  if (native) return native(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Unzips some base64, as a response of a media type. */
export function unpacked(text: string, type: string): Response {
  const zipped = new Response(fromBase64(text)).body;
  const stream = zipped?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
