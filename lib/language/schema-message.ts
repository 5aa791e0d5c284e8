import type { ValuesOf } from "./phrase";
import { t } from "./translate";

export type Refusal = { error(): string };

/** A schema's message, which waits to be said until a refusal has a reader. */
export function schemaMessage<Message extends string>(
  message: Message,
  ...values: ValuesOf<Message>
): Refusal {
  return { error: () => t(message, ...values) };
}
