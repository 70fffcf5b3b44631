// Bundles web/src into web/static/dist, which is committed so that running the server needs Go alone.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { build } from "esbuild";

const outdir = "web/static/dist";

const main = "web/src/main.ts";

// esbuild makes a chunk for each set of entry points that share code, which would cut the first screen into
// twenty files. It stays in one if everything that loads on demand imports the whole of it.
const firstScreenInOneChunk = {
  name: "first screen in one chunk",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative(".", `${resolve(resolveDir, path)}.ts`), namespace: "later" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "./${main}"; export * from "./${path}";`,
      resolveDir: ".",
    }));
  },
};

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    main,
    "keep-fragment": "web/src/keep-fragment.ts",
    "lesson-drop": "web/src/lesson-drop.ts",
    "lesson-index": "web/src/lesson-index.ts",
    app: "web/src/styles/app.css",
    later: "web/src/styles/later.css",
    lesson: "web/src/styles/lesson.css",
    mathml: "web/src/styles/mathml.css",
  },
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  // The supported browsers: iOS 16 and its contemporaries. Firefox has had :has() only since 121.
  target: ["safari16", "ios16", "chrome108", "edge108", "firefox121"],
  charset: "utf8",
  loader: { ".woff2": "file" },
  plugins: [firstScreenInOneChunk],
  metafile: true,
  logLevel: "warning",
});

// The page asks for these beside main.js, in place of finding them one round trip later.
const eager = metafile.outputs[`${outdir}/main.js`].imports.filter(({ kind }) => kind === "import-statement");
writeFileSync(`${outdir}/preload.txt`, eager.map(({ path }) => `${basename(path)}\n`).join(""));

/** Returns a package's licence file or, where it ships none, that section of its README. */
function licenceOf(folder) {
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (file) return readFileSync(`${folder}/${file}`, "utf8");
  const sections = readFileSync(`${folder}/README.md`, "utf8").split(/^## /m);
  const section = sections.find((text) => /^(un)?licen[cs]e/i.test(text));
  if (!section) throw new Error(`${folder} has no licence text`);
  return section;
}

const notices = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies).map((name) => {
  const folder = `node_modules/${name}`;
  const { version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version} (${license})\n\n${licenceOf(folder)}`;
});
notices.push(`A subset of STIX Two Math (OFL-1.1)\n\n${readFileSync("web/fonts/OFL.txt", "utf8")}`);
writeFileSync(`${outdir}/licenses.txt`, notices.join("\n\n"));
