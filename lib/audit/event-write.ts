import { insertColumns, modelColumns, type Write } from "@/lib/platform/database/write-together";
import { Prisma } from "@/prisma/generated/client";
import type { Link } from "./chain";

const COLUMNS = modelColumns(Prisma.EventScalarFieldEnum, "id");

export function eventWrite(links: (Link & { hash: string })[]): Write {
  return insertColumns("event", COLUMNS, links);
}
