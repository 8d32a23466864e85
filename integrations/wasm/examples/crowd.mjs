// @ts-check
// `node crowd.mjs MODULE` prints what the crowd prints in plain Rust.

import fs from "node:fs";

const TICKS = 300;

/** @type {any} */
const crowd = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2]))).exports;
/** @type {number[]} */
const frames = [];
let happenings = 0;
for (let tick = 0; tick < TICKS; tick++) {
  const start = performance.now();
  happenings += crowd.frame(tick);
  frames.push(performance.now() - start);
}
frames.sort((a, b) => a - b);
console.log(((frames[TICKS / 2] * 1e6) / crowd.agents()).toFixed(1), happenings, crowd.total());
