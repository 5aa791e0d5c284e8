import { forReader } from "@/lib/platform/call-locale";
import { endWithParent } from "@/lib/receipts/reader/end-with-parent";
import { performTask } from "@/lib/receipts/reader/perform-task";
import type { Task } from "@/lib/receipts/reader/protocol";

endWithParent(Number(process.argv[2]));
process.on("message", async (task: Task) => {
  const reply = await forReader(task.kind === "prepare" ? task.locale : "", () => performTask(task));
  if (process.connected) process.send?.(reply);
});
