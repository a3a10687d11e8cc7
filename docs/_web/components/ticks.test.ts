import assert from "node:assert/strict";
import { test } from "node:test";
import { scaleLinear } from "d3-scale";
import { roundTicks, spacedAcross, tickText, tickWidth } from "./ticks.ts";

void test("a tick keeps the digits that set it apart", () => {
  const ticks = roundTicks(scaleLinear([1000.0001, 1000.0003], [0, 1]), 2);
  assert.deepEqual(ticks.map(tickText), ["1,000.0001", "1,000.0002", "1,000.0003"]);
  assert.deepEqual([-0.5, 0, -2e-300].map(tickText), ["−0.5", "0", "−2e−300"]);
  assert.deepEqual(roundTicks(scaleLinear([0, 2], [0, 1]), 9, true), [0, 1, 2]);
});

void test("on any range and at any width, labels differ, keep apart and stay inside", () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let i = 0; i < 1000; i++) {
    const low = (random() - 0.5) * 10 ** (7 * random() - 2);
    const high = low + Math.abs(low) * 10 ** (1 - 16 * random());
    const width = 240 + 800 * random();
    const scale = scaleLinear([low, high], [56, width - 18]);
    const ticks = roundTicks(scale, width / 150);
    const labels = spacedAcross(ticks, scale, width);
    const about = `${low} to ${high} in ${width}`;
    assert.equal(new Set(ticks.map(tickText)).size, ticks.length, about);
    if (high - low > Math.abs(low) * 1e-4) assert.ok(labels.length >= 2, about);
    let edge = 0;
    for (const { tick, centre } of labels) {
      assert.ok(centre - tickWidth(tick) / 2 >= edge, about);
      edge = centre + tickWidth(tick) / 2;
    }
    assert.ok(edge <= width + 1e-9, about);
  }
});
