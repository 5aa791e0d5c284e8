import type { TokenScope } from "@/prisma/generated/enums";

/** Deciding and paying are a person's own acts, so an assistant's token can do neither. */
export const ASSISTANT_SCOPES: TokenScope[] = ["read", "file", "ask"];
