// Rebuilds math.woff2, the part of STIX Two Math that formulas and lessons use: node web/fonts/subset.js
// The subsetter keeps the MATH table, and with it the pieces of tall roots and brackets.
import { readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

const SOURCE = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";

const span = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));

const characters = [
  span(0x20, 0x7e),
  span(0x391, 0x3c9), // Greek
  span(0x1d400, 0x1d467), // bold and italic Latin
  span(0x1d6e2, 0x1d71b), // italic Greek
  "\u00a0\u0302\u0303\u0304\u0305\u0307\u20d7ˆˇˉ˙˜¯‾", // accents
  "ℎℓℝℕℤ𝔼𝒩𝒪ℒϵϕ°±×÷·⋅∘∗⋆⊙⊤−′″…⋯←→↔⇒⇔↦∂∇∈∑∏∫√∝∞∣∥‖∼≈≠≡≤≥≪≫⌈⌉⌊⌋⟨⟩⏞⏟",
].join("");

const font = await subsetFont(readFileSync(SOURCE), characters, { targetFormat: "woff2", noHinting: true });
writeFileSync(new URL("math.woff2", import.meta.url), font);
