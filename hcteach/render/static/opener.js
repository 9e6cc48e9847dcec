// The explorer's button Open a file (widgets/explorer_parts.py).
import { make } from "./scene.js";

const PIECE = 1_000_000; // bytes

export default {
  /** @param {{model: import("./widget.js").Model, el: HTMLElement}} view */
  render({ model, el }) {
    const input = make("input", { type: "file", style: "display: none" });
    const opener = make("button", { class: "jupyter-button hcteach-opener" }, model.get("description"));
    opener.addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      if (!file) return;
      const { name, size } = file;
      // Python refuses a file that is too large by its size alone.
      const bytes = size > model.get("most_bytes") ? new ArrayBuffer(0) : await file.arrayBuffer();
      input.value = ""; // so that the same file can be opened again
      for (let start = 0; start === 0 || start < bytes.byteLength; start += PIECE) {
        const message = { name, size, first: start === 0, last: start + PIECE >= bytes.byteLength };
        const piece = bytes.slice(start, start + PIECE);
        model.send(message, undefined, piece.byteLength ? [piece] : []);
      }
    });
    el.append(opener, input);
  },
};
