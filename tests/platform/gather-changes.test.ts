import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { gatherChanges } from "@/components/data/gather-changes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("an onlooker reads again once a second, misses nothing, and hears of their own requests at once", async () => {
  const refresh = vi.fn(async () => undefined);
  const onChange = gatherChanges(refresh);
  for (const id of ["a", "b", "c"]) {
    void onChange(id, false);
    await vi.advanceTimersByTimeAsync(200);
  }
  void onChange("own");
  expect(refresh.mock.calls).toEqual([
    [["a"], false],
    [["own"], true],
  ]);
  await vi.advanceTimersByTimeAsync(2000);
  expect(refresh.mock.calls.slice(2)).toEqual([[["b", "c"], false]]);
});
