import type { Directory } from "@/lib/org/company/directory";
import { lockDirectory } from "@/lib/org/company/load-directory";
import { transaction } from "@/lib/platform/database/transaction";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import type { RequestRecord } from "../model/record";
import { lockRequests } from "../store/read-requests";

/** Changes one of many requests in a transaction of its own, so that no other command waits for them all. */
export async function changeOneOfMany<Value>(
  id: string,
  change: (directory: Directory, request: RequestRecord) => Promise<Value>,
): Promise<Value | undefined> {
  await giveWayToCommands();
  return transaction(async () => {
    const directory = await lockDirectory();
    const request = (await lockRequests([id])).get(id);
    return request && change(directory, request);
  });
}
