import type { z } from "zod";
import { auditOperations } from "./audit";
import { companyCardOperations } from "./cards";
import { companyOperations } from "./company";
import { draftOperations, receiptOperations, statementOperations } from "./expenses";
import { exportSettingsOperations } from "./export-settings";
import { interruptOperations } from "./interrupts";
import { listOperations } from "./lists";
import { notificationOperations } from "./notifications";
import type { Operations, Route } from "./operation";
import { payoutOperations } from "./payouts";
import { peopleOperations } from "./people";
import { policyOperations } from "./policy";
import { rateOperations } from "./rates";
import { reportOperations } from "./reports";
import { requestOperations } from "./requests";
import { unfiledOperations } from "./unfiled";

const BY_TAG = {
  Requests: requestOperations,
  Unfiled: unfiledOperations,
  Drafts: draftOperations,
  Receipts: receiptOperations,
  Statements: statementOperations,
  "Company cards": companyCardOperations,
  Agents: interruptOperations,
  Rates: rateOperations,
  Payouts: payoutOperations,
  Reports: { ...reportOperations, ...exportSettingsOperations },
  Audit: auditOperations,
  Notifications: notificationOperations,
  People: peopleOperations,
  Policy: policyOperations,
  Company: { ...companyOperations, ...listOperations },
};

/** Every call of the API, by its method and path. */
export const OPERATIONS = new Map(
  Object.entries<Operations>(BY_TAG).flatMap(([tag, operations]) =>
    Object.entries(operations).map(([name, operation]): [string, Route] => {
      const [method, path] = name.split(" ") as [Route["method"], string];
      return [name, { ...operation, method, path, tag }];
    }),
  ),
);

type EntriesOf<Table> = Table extends unknown
  ? { [Name in keyof Table]: [Name, Table[Name]] }[keyof Table]
  : never;
type Entry = EntriesOf<(typeof BY_TAG)[keyof typeof BY_TAG]>;
type AnswersOf<Method extends string, Kind = unknown> = {
  [Call in Extract<Entry, [unknown, Kind]> as Call[0] extends `${Method} ${infer Path}`
    ? Path
    : never]: Call[1] extends {
    response: infer Schema extends z.ZodType;
  }
    ? z.output<Schema>
    : never;
};

/** By path, what each GET answers with. The browser's reads take their types from this. */
export type Reads = AnswersOf<"GET">;
/** The same for the POSTs that change nothing. */
export type Previews = AnswersOf<"POST", { readOnly: true }>;
/** The same for uploads. */
export type Uploads = AnswersOf<"POST", { form: z.ZodObject }>;
