// @ts-check
// Builds the guard of `docs/web.md` as that page says, and runs its script with a stand-in for the browser.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const page = fs.readFileSync(path.join(root, "docs/web.md"), "utf8");

/** @param {string} text @param {string} opening @param {string} closing @returns {string} */
function between(text, opening, closing) {
  return text.split(opening)[1].split(closing)[0];
}

/** @param {string} language @returns {string} */
function block(language) {
  return between(page, "```" + language + "\n", "```");
}

test("the manual's guard walks to and fro", async (context) => {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "greenroom-web-"));
  context.after(() => fs.rmSync(scratch, { recursive: true }));
  const first = path.join(scratch, "first");
  const files = {
    "Cargo.toml": block("toml").replace("../greenroom/", root),
    "Cargo.lock": fs.readFileSync(path.join(root, "integrations/wasm/Cargo.lock")),
    "ai/greenroom.ron": "Project(format: 1)",
    "ai/guard.actor": block("ron"),
    "src/lib.rs": block("rust"),
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(first, name)), { recursive: true });
    fs.writeFileSync(path.join(first, name), text);
  }
  const target = process.env.CARGO_TARGET_DIR ?? path.join(root, "target");
  fs.symlinkSync(target, path.join(first, "target"));
  execSync(block("sh"), { cwd: first, stdio: "inherit" });

  const guard = { style: { translate: "" } };
  /** @type {(milliseconds: number) => void} */
  let draw = () => assert.fail("the script asks for no frame");
  const browser = {
    /** @param {string} name */
    fetch: async (name) => new Response(fs.readFileSync(path.join(first, name)), { headers: { "content-type": "application/wasm" } }),
    /** @param {typeof draw} callback */
    requestAnimationFrame: (callback) => (draw = callback),
    document: { getElementById: () => guard },
  };
  const script = between(block("html"), '<script type="module">', "</script>");
  await new Function(...Object.keys(browser), `return (async () => {${script}})()`)(...Object.values(browser));

  const places = Array.from({ length: 56 }, (_, frame) => (draw(frame * 100), parseFloat(guard.style.translate)));
  assert.equal(places[10], 100);
  assert(Math.max(...places) >= 290 && places[55] < 100, `it walked ${places}`);
});
