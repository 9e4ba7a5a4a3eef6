import { expect, test } from "vitest";
import { formatters } from "@/lib/text/format";
import { readTypedNumber } from "@/lib/text/typed-number";

const [en, zh] = [formatters("en"), formatters("zh", { code: "CNY", rate: 7 }, "Asia/Shanghai")];

test("money never rounds a real cost to nothing", () => {
  expect([1234.5, 0.00423, 0.00002, 0, -1e-12].map(en.money)).toEqual([
    "$1,234.50",
    "$0.0042",
    "<$0.0001",
    "$0.00",
    "$0.00",
  ]);
});

test("a share is not rounded to none or all", () => {
  expect([0.004, 0.61, 0.996, 1].map(en.percent)).toEqual(["0.4%", "61%", "99.6%", "100%"]);
});

test("figures follow the language, the currency and the zone", () => {
  expect([en.tokens(123_456), zh.tokens(123_456), zh.money(2)]).toEqual(["123K", "12.3万", "¥14.00"]);
  expect([zh.date(Date.parse("2026-02-12T20:00:00Z")), zh.day("2026-02-12")]).toEqual(["2026年2月13日", "2月12日"]);
});

test("an amount is read as people type it, and refused where it is ambiguous", () => {
  expect(["7.2", " $1,200.50 ", "７。２", "￥100", ".5"].map(readTypedNumber)).toEqual([7.2, 1200.5, 7.2, 100, 0.5]);
  for (const typed of ["", "7,2", "0,125", "-1", "1e9", "ten"]) expect(readTypedNumber(typed)).toBeNaN();
});
