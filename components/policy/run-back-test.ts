import type { Failure, Result } from "@/lib/platform/problem";
import type { BackTest, PolicyDraft, Progress } from "@/lib/policy/schema";
import { callApi } from "../data/api";

export async function runBackTest(
  draft: PolicyDraft,
  onProgress: (progress: Progress) => void,
): Promise<Result<BackTest>> {
  const response = await callApi("/policy/back-test", {
    method: "POST",
    headers: { Accept: "application/x-ndjson" },
    body: JSON.stringify(draft),
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const message: { progress: Progress } | { result: BackTest } | { failure: Failure } = JSON.parse(line);
      if ("result" in message) return { ok: true, value: message.result };
      if ("failure" in message) return { ok: false, failure: message.failure };
      onProgress(message.progress);
    }
  }
  throw new Error("The back-test ended early.");
}
