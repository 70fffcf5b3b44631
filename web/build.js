// Bundles web/src into web/static/dist, which is committed so that running the server needs Go alone.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const outdir = "web/static/dist";

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    main: "web/src/main.ts",
    "keep-fragment": "web/src/keep-fragment.ts",
    app: "web/src/styles/app.css",
  },
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2023",
  charset: "utf8",
  loader: { ".woff2": "file" },
  metafile: true,
  logLevel: "warning",
});

// The page asks for these beside main.js, in place of finding them one round trip later.
const eager = metafile.outputs[`${outdir}/main.js`].imports.filter(({ kind }) => kind === "import-statement");
writeFileSync(`${outdir}/preload.txt`, eager.map(({ path }) => `${basename(path)}\n`).join(""));

const notices = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies).map((name) => {
  const folder = `node_modules/${name}`;
  const { version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
});
writeFileSync(`${outdir}/licenses.txt`, notices.join("\n\n"));
