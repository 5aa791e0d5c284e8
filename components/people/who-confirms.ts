import { anyOf, t } from "@/lib/language";
import { listNames } from "../requests/status";

/** Who can lift the hold on a recovered account. */
export function whoConfirms(names: string[]): string {
  return names.length > 0
    ? t("{names} can confirm it.", { names: listNames(names, anyOf) })
    : t(
        "Nobody here can confirm it yet, because new access does not count for two weeks. Whoever runs Countersign can make a recovery link that needs no second person.",
      );
}
