import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutTiles } from "@/components/treemap/layout";
import { foldSmall, REST_KEY, trailOf } from "@/components/treemap/tile";
import { KIND_COLORS } from "@/components/ui/colors";

const more = (count) => `${count} more`;
const sum = (tiles) => tiles.reduce((total, { tokens }) => total + tokens, 0);
const leaf = (tokens, key) => ({ key: String(key), label: "", color: "#000000", tokens, usd: 0 });
const group = (children, key = 0) => ({ ...leaf(sum(children), key), children });

const sizes = fc.array(fc.integer({ min: 1, max: 1_000_000 }), { minLength: 1, maxLength: 150, size: "max" });

test("folding small tiles loses nothing, and every tile can still be reached", () => {
  fc.assert(
    fc.property(sizes, (tokens) => {
      const root = group(tokens.map(leaf));
      expect(sum(foldSmall(root, "tokens", more))).toBe(root.tokens);
      const levels = trailOf(root, Array(150).fill(REST_KEY), "tokens", more);
      const reached = levels.flatMap((level) => foldSmall(level, "tokens", more)).filter(({ key }) => key !== REST_KEY);
      expect(reached).toHaveLength(tokens.length);
    }),
    { seed: 1 },
  );
});

test("children that were not sent appear as one tile", () => {
  const partial = { ...group([leaf(50, "a"), leaf(30, "b")]), tokens: 100, childCount: 12 };
  expect(foldSmall(partial, "tokens", more).at(-1)).toMatchObject({ label: "10 more", tokens: 20 });
});

test("boxes stay inside the picture and never overlap", () => {
  fc.assert(
    fc.property(
      fc.array(sizes, { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 300, max: 1200 }),
      (groups, width) => {
        const root = group(groups.map((tokens, key) => group(tokens.map(leaf), key)));
        const boxes = layOutTiles(root, "tokens", { x: 0, y: 0, width, height: 480 }, more);
        const overlap = (a, b) =>
          a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        expect(boxes.filter((box) => box.x + box.width > width || box.y + box.height > 480)).toEqual([]);
        expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

// Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
const VISION = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};
const RGB_TO_LMS = [0.41222, 0.53633, 0.05145, 0.2119, 0.6807, 0.1074, 0.0883, 0.28172, 0.62998];
const LMS_TO_OKLAB = [0.21045, 0.79362, -0.00407, 1.978, -2.42859, 0.45059, 0.0259, 0.78277, -0.80868];
const JUST_NOTICEABLE = 0.02;

const apply = (matrix, [x, y, z]) =>
  [0, 3, 6].map((row) => matrix[row] * x + matrix[row + 1] * y + matrix[row + 2] * z);
const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);

test.each(Object.entries(VISION))("any two kinds are four noticeable steps apart with %s vision", (_, matrix) => {
  const seen = Object.values(KIND_COLORS).map((hex) => {
    const rgb = apply(matrix, [...Buffer.from(hex.slice(1), "hex")].map(linear)).map((value) =>
      Math.min(Math.max(value, 0), 1),
    );
    return apply(LMS_TO_OKLAB, apply(RGB_TO_LMS, rgb).map(Math.cbrt));
  });
  const distances = seen.flatMap((a, index) =>
    seen.slice(index + 1).map((b) => Math.hypot(...a.map((value, axis) => value - b[axis]))),
  );
  expect(Math.min(...distances)).toBeGreaterThan(4 * JUST_NOTICEABLE);
});
