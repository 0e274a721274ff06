import assert from "node:assert/strict";
import { test } from "node:test";
import { Quota } from "../../client/web/desk/past/quota";

const textOf = (node) =>
  Array.isArray(node) ? node.map(textOf).join("") : node?.props ? textOf(node.props.children) : (node ?? "");
const shown = (usedBytes, quotaBytes) => textOf(Quota({ desk: { usedBytes, quotaBytes } }));

test("the quota is stated, and becomes a warning only when it is nearly full", () => {
  assert.equal(shown(41_300n, 0n), "");
  assert.equal(shown(41_300n, 2_000_000_000n), "Your lessons take 41 kB of 2 GB.");
  assert.match(shown(1_650_000n, 2_000_000n), /^Your space is nearly full\. .* 1\.6 MB of 2 MB\. Export/);
  assert.match(shown(2_000_000n, 2_000_000n), /^Your space is full\./);
});
