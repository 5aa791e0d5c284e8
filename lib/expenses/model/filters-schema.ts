import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { address, calendarDate, decimal, text } from "@/lib/platform/input";
import { pageQuery } from "@/lib/platform/paging";
import { RequestKind, RequestStatus } from "@/prisma/generated/enums";
import { DECISION_BANDS, NONE, WAITING_BANDS } from "./amount-bands";

const status = z.enum(
  RequestStatus,
  schemaMessage("The status is one of {statuses}.", { statuses: Object.keys(RequestStatus).join(", ") }),
);
const named = text(60).meta({ description: `A name, or ${NONE} for none` });

const NOT_IDS = schemaMessage("Give up to 100 ids of requests, with commas between them.");

export const requestIds = z
  .string()
  .max(4000, NOT_IDS)
  .transform((list) => list.split(","))
  .pipe(z.array(z.guid(NOT_IDS)).max(100, NOT_IDS))
  .meta({ description: "Only these requests: up to 100 ids, with commas" });

export const filtersSchema = z
  .object({
    ids: requestIds,
    q: text(200).meta({
      description: "The starts of words in the title, a merchant or a note, or a request's number",
    }),
    status: z
      .string()
      .max(200)
      .transform((list) => list.split(","))
      .pipe(z.array(status))
      .meta({ description: "One, or several with commas" }),
    kind: z.enum(RequestKind),
    mine: z.stringbool().meta({ description: "Only the caller's own requests" }),
    requester: address,
    department: named,
    category: named,
    field: text(60).meta({ description: "The name of one of the company's fields" }),
    value: text(500).meta({
      description: `What a line has in that field, or ${NONE} for nothing. Any value by default`,
    }),
    from: calendarDate.meta({ description: "The first expense date" }),
    to: calendarDate,
    merchant: text(200).meta({ description: `A line's whole merchant, in any case, or ${NONE} for none` }),
    bookedFrom: calendarDate.meta({ description: "The first day on which a line was booked" }),
    bookedTo: calendarDate,
    min: decimal.meta({ description: "The least total" }),
    max: decimal,
    stuck: z.stringbool().meta({ description: "Only requests that nobody can answer, or that are overdue" }),
    waitingOn: address,
    waited: z.enum(WAITING_BANDS).meta({ description: "How long it has waited on its present step" }),
    took: z.enum(DECISION_BANDS).meta({ description: "From submission to a person's last decision" }),
    decidedFrom: calendarDate,
    decidedTo: calendarDate,
  })
  .partial();

export const requestsQuery = filtersSchema.extend(pageQuery.shape);
