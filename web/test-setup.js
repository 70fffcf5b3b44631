// Lets Node's test runner load web/src, which is written for a bundler and a page.
import { registerHooks } from "node:module";

registerHooks({
  resolve(specifier, context, next) {
    const bare = specifier.startsWith(".") && context.parentURL?.endsWith(".ts") && !specifier.endsWith(".ts");
    return next(bare ? `${specifier}.ts` : specifier, context);
  },
});

const boot = {
  defaults: { view: "overlay" },
  keys: { surface: ["surface", "f"], paths: ["start", "run", "rule"], positional: ["start", "box"] },
};

globalThis.document = {
  getElementById: () => ({ textContent: JSON.stringify(boot) }),
  body: { classList: { contains: () => false } },
};
